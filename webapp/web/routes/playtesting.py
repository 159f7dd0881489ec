"""Testers' routes: the nickname page, and Send a note. See docs/designers/playtesting.md."""

import re
from typing import Annotated

from flask import Blueprint, Response, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.state import Reading, State
from webapp.game.turn import Situation
from webapp.store.playtest.notes import NoteRequest, Notes
from webapp.store.playtest.start_links import LONGEST_NICKNAME, StartLinks
from webapp.web import current
from webapp.web.auth.identity import visitor_game
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.limits.signups import limit_signups
from webapp.web.plain_pages import Preview, plain_page
from webapp.web.routes.sharing import requested_game

NICKNAME_RATE, NOTE_RATE = "10/minute; 100/day", "6/minute; 100/day"
LARGEST_NOTE = 8192  # bytes
# Control codes but the line feed, and those that would turn the text round them back to front.
_CONTROL_CODES = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

blueprint = Blueprint("playtesting", __name__)


class NicknameRequest(Struct, forbid_unknown_fields=True):
    link: Annotated[str, Meta(pattern=r"^[\w-]{1,16}\Z")]
    nickname: str


def strip_controls(typed: str) -> str:
    return _CONTROL_CODES.sub(" ", typed).strip()


def one_line(typed: str) -> str:
    return " ".join(strip_controls(typed).split())


def describe_location(content: Content, state: State) -> str:
    area = Situation(content, state).map
    place = f"{area.name}, {area.nodes[state.node].name or state.node}"
    if state.fight:
        return f"{place}: fighting {content.enemies[state.fight.enemy].name}"
    scenes = [activity.scene for activity in state.stack if isinstance(activity, Reading)]
    return f"{place}: scene {scenes[-1]}" if scenes else place


@blueprint.before_app_request
def ask_for_a_nickname() -> Response | None:
    """Replaces the game's page at a start link, until the visitor has given one."""
    start_links = StartLinks(current.engine())
    link = (request.view_args or {}).get("link") if request.endpoint == "pages.game" else None
    if not link or not link.isprintable() or (is_open := start_links.admits(link)) is None:
        return None
    if start_links.nickname(visitor_game(link)):
        return None
    catalog = current.catalog()
    if not is_open:
        return plain_page(catalog, "playtest-over.html", 410)
    preview = Preview(catalog.text["tester.preview"], catalog.text["tester.about"])
    return plain_page(catalog, "nickname.html", preview=preview, link=link, longest=LONGEST_NICKNAME)


@blueprint.post("/nickname")
def enrol() -> Response:
    body = read_post(NicknameRequest, NICKNAME_RATE)
    start_links = StartLinks(current.engine())
    if not start_links.admits(body.link):
        refuse("no-link", 404)
    if not 0 < len(nickname := one_line(body.nickname)) <= LONGEST_NICKNAME:
        refuse("nickname")
    start_links.enrol(limit_signups(visitor_game(body.link)), nickname)
    return jsonify(nickname=nickname)


@blueprint.post("/notes")
def send_note() -> Response:
    note = read_post(NoteRequest, NOTE_RATE, LARGEST_NOTE)
    note = replace(note, words=strip_controls(note.words))
    if not note.words and not note.mood:
        refuse("empty-note")
    ref, content = requested_game(note.link), current.catalog().content
    _, state = current.service().load(ref)
    Notes(current.engine()).add(limit_signups(ref), note, content.hash, describe_location(content, state), state)
    return jsonify(sent=True)
