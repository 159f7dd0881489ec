"""What testers meet: the page that asks for a nickname, and Send a note. See docs/designers/playtesting.md."""

import re
from typing import Annotated

from flask import Flask, Response, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.state import Reading, State
from webapp.game.turn import Situation
from webapp.play.command_service import CommandService
from webapp.store.playtest.notes import NoteRequest, Notes
from webapp.store.playtest.start_links import LONGEST_NICKNAME, StartLinks
from webapp.web.auth.identity import visitor_game
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.limits.signups import limit_signups
from webapp.web.plain_pages import Preview, plain_page
from webapp.web.routes.sharing import requested_game

NICKNAME_RATE, NOTE_RATE = "10/minute; 100/day", "6/minute; 100/day"
LARGEST_NOTE = 8192  # bytes
# Control codes but the line feed, and those that would turn the text round them back to front.
_STEERING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class NicknameRequest(Struct, forbid_unknown_fields=True):
    link: Annotated[str, Meta(pattern=r"^[\w-]{1,16}\Z")]
    nickname: str


def plain(typed: str) -> str:
    return _STEERING.sub(" ", typed).strip()


def one_line(typed: str) -> str:
    return " ".join(plain(typed).split())


def whereabouts(content: Content, state: State) -> str:
    area = Situation(content, state).map
    place = f"{area.name}, {area.nodes[state.node].name or state.node}"
    if state.fight:
        return f"{place}: fighting {content.enemies[state.fight.enemy].name}"
    scenes = [activity.scene for activity in state.stack if isinstance(activity, Reading)]
    return f"{place}: scene {scenes[-1]}" if scenes else place


def add_playtesting(app: Flask, service: CommandService) -> None:
    labels, notes = StartLinks(service.saves.engine), Notes(service.saves.engine)

    @app.before_request
    def ask_for_a_nickname() -> Response | None:
        """Stands in for the game's page at a start link, until the visitor has given one."""
        link = (request.view_args or {}).get("link") if request.endpoint == "game" else None
        if not link or not link.isprintable() or (is_open := labels.admits(link)) is None:
            return None
        if labels.nickname(visitor_game(link)):
            return None
        catalog = service.live_content.catalog
        if not is_open:
            return plain_page(catalog, "playtest-over.html", 410)
        preview = Preview(catalog.text["tester.preview"], catalog.text["tester.about"])
        return plain_page(catalog, "nickname.html", preview=preview, link=link, longest=LONGEST_NICKNAME)

    @app.post("/nickname")
    def enrol() -> Response:
        asked = read_post(NicknameRequest, NICKNAME_RATE)
        if not labels.admits(asked.link):
            refuse("no-link", 404)
        if not 0 < len(nickname := one_line(asked.nickname)) <= LONGEST_NICKNAME:
            refuse("nickname")
        labels.enrol(limit_signups(visitor_game(asked.link)), nickname)
        return jsonify(nickname=nickname)

    @app.post("/notes")
    def send_note() -> Response:
        remark = read_post(NoteRequest, NOTE_RATE, LARGEST_NOTE)
        remark = replace(remark, words=plain(remark.words))
        if not remark.words and not remark.mood:
            refuse("empty-note")
        ref, content = requested_game(service, remark.link), service.live_content.catalog.content
        _, state = service.moment(ref)
        notes.add(limit_signups(ref), remark, content.hash, whereabouts(content, state), state)
        return jsonify(sent=True)
