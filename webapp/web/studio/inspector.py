"""The Inspector tab: a scratch game in a frame, with its story laid open. It can reach no other kind of game."""

from dataclasses import replace

from flask import Blueprint, Response, abort
from msgspec import Struct, json, structs, to_builtins
from sqlalchemy import Connection

from webapp.game.engine import copy_of, new_game
from webapp.game.saves.validation import FlawError, validate_state
from webapp.game.state import State
from webapp.game.turn import Situation
from webapp.game.views.map import map_view
from webapp.offloading import in_thread
from webapp.play.command_service import UNKNOWN_VERSION
from webapp.play.messages import Update
from webapp.store.players.links import Link
from webapp.store.players.saves import SAVE_FORMAT, GameRef, Save, read_state
from webapp.store.replay_rounds import remove_pending_rounds
from webapp.studio.jumping.story_edits import Amount, Ids, StoryEdit, StoryFacts, apply_edit, check_edit, story_facts
from webapp.web import current
from webapp.web.auth.identity import player, visitor_game, wanted_language
from webapp.web.auth.security_headers import allow_being_framed
from webapp.web.routes.pages import game_page
from webapp.web.routes.playtesting import describe_location
from webapp.web.studio.jump import check_story_ids, refusing_mistakes
from webapp.web.studio.tab import Studio, StudioTab, answer, received


class ScratchRequest(Struct, forbid_unknown_fields=True):
    own: bool = False  # a copy of the designer's own game, in place of a new one


class InspectorEdit(StoryEdit, frozen=True):
    undone: Ids = ()
    coins: Amount | None = None
    level: int | None = None


class RewindRequest(Struct, forbid_unknown_fields=True):
    save: str  # from an earlier `Inspection`


class Inspection(Struct):
    version: int
    save: str  # the page keeps these, so that stepping back needs nothing of the worker that it reaches
    story: StoryFacts
    coins: int
    level: int
    where: str
    goal: str


def _scratch_link(studio: Studio, link_id: str) -> Link:
    """A scratch game is a copy, so it is never ranked, and it is in no report."""
    link = studio.service.links.find(link_id)
    return link if link and link.kind == "scratch" else abort(404, "That is not a scratch game. Start one under Jump.")


def _inspection(studio: Studio, version: int, state: State) -> Response:
    now = Situation(studio.catalog.content, state)
    inspection = Inspection(
        version=version,
        save=json.encode(state).decode(),
        story=story_facts(state),
        coins=state.purse.coins,
        level=now.level,
        where=describe_location(now.content, state),
        goal=map_view(now).goal,
    )
    return answer(inspection)


def _edited(studio: Studio, state: State, edit: InspectorEdit) -> State:
    content, state = studio.catalog.content, copy_of(state)
    with refusing_mistakes():
        check_story_ids(studio, structs.replace(edit, clear=()))  # a flag that no file names can still be cleared
        check_edit(content, edit)
    apply_edit(state, edit)
    for place in edit.undone:
        state.done -= {place}
        state.reached.pop(place, None)  # the fights that were won there
    if edit.coins is not None:
        state.purse.coins = edit.coins
    if edit.level is not None:
        if not 1 <= edit.level <= len(content.game.levels):
            abort(400, f"the level must be from 1 to {len(content.game.levels)}")
        state.hero.xp = content.game.level(edit.level).xp
    return state


def _store(studio: Studio, ref: GameRef, save: Save, state: State) -> Response:
    """Makes the state the game's next version, and shows it in the game's tabs."""
    try:
        state = in_thread(validate_state, studio.catalog.content, state)
    except FlawError:
        abort(400, "The game could not be played on from there, so nothing was changed.")
    if current.sockets().duels.coordinator.is_duelling(ref):
        abort(409, "Finish the duel first.")

    def drop_replay(connection: Connection) -> None:
        remove_pending_rounds(connection, ref)

    if not studio.service.saves.commit(ref, save, state, drop_replay):
        abort(409, "The game moved on meanwhile. Try again.")
    # No tab can follow on from this, so each asks for the whole view.
    current.sockets().io.emit("view", to_builtins(Update(UNKNOWN_VERSION, [], {})), to=ref.game)
    return _inspection(studio, save.version + 1, state)


def add_routes(routes: Blueprint, studio: Studio) -> None:
    service = studio.service

    def load(link_id: str) -> tuple[GameRef, Save, State]:
        ref = visitor_game(_scratch_link(studio, link_id).id)
        return ref, *service.load(ref)

    @routes.post("")
    def make_scratch_game() -> Response:
        own = received(ScratchRequest).own
        state = service.load(visitor_game())[1] if own else new_game(studio.catalog.content, 1)
        return answer({"link": service.links.make("scratch", state, player()).id})

    @routes.get("/<link_id>/page")
    def framed_page(link_id: str) -> Response:
        link = _scratch_link(studio, link_id)
        snapshot = service.look(replace(visitor_game(link.id), language=wanted_language(studio.catalog)))
        return allow_being_framed(game_page(studio.catalog, snapshot, link, ribbon=False))

    @routes.get("/<link_id>")
    def look(link_id: str) -> Response:
        _, save, state = load(link_id)
        return _inspection(studio, save.version, state)

    @routes.post("/<link_id>")
    def edit(link_id: str) -> Response:
        ref, save, state = load(link_id)
        return _store(studio, ref, save, in_thread(_edited, studio, state, received(InspectorEdit)))

    @routes.post("/<link_id>/rewind")
    def rewind(link_id: str) -> Response:
        ref, save, _ = load(link_id)
        state = read_state(SAVE_FORMAT, received(RewindRequest).save.encode()) or abort(400, "That is not a save.")
        return _store(studio, ref, save, state)


TAB = StudioTab("inspector", "Inspect", "play", add_routes, (Inspection, InspectorEdit))
