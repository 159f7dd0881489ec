"""The leaderboard page. Reading it makes no player."""

from dataclasses import dataclass

from flask import Blueprint, Response, session
from sqlalchemy import Engine

from webapp.offloading import taking_turns
from webapp.store.db.clock import today
from webapp.store.duels.rankings import leaderboard, place_of
from webapp.store.duels.wilds_scores import deepest
from webapp.web import current
from webapp.web.plain_pages import plain_page, unknown_link

blueprint = Blueprint("leaderboard", __name__)


@dataclass(frozen=True)
class BoardRow:
    place: int
    name: str
    figures: tuple[int, ...]
    own: bool
    won: bool = False


@dataclass(frozen=True)
class Board:
    """`title`, `columns` and `empty` are keys of text.json."""

    icon: str
    title: str
    columns: tuple[str, ...]
    empty: str
    rows: list[BoardRow]


def duels_board(engine: Engine, viewer: str | None) -> Board:
    """The best duellists, and then the viewer if they are further down."""
    placed = list(enumerate(leaderboard(engine), 1))
    if viewer and (own := place_of(engine, viewer)) and own[0] > len(placed):
        placed.append(own)
    rows = [BoardRow(place, r.listed_name, (r.rating, r.wins, r.losses), r.player == viewer) for place, r in placed]
    return Board("duel", "board.duels", ("duel.rating", "duel.wins", "duel.losses"), "board.duels.empty", rows)


def daily_wilds_board(engine: Engine, viewer: str | None) -> Board:
    placed = deepest(engine, today(), viewer)
    rows = [BoardRow(place, s.name, (s.depth, s.hearts), s.player == viewer, s.tier > 0) for place, s in placed]
    return Board("flag", "board.today", ("wilds.depth", "board.hearts"), "board.today.empty", rows)


def all_time_wilds_board(engine: Engine, viewer: str | None) -> Board:
    placed = deepest(engine, None, viewer)
    rows = [BoardRow(place, s.name, (s.tier, s.depth, s.level), s.player == viewer) for place, s in placed]
    return Board("trophy", "board.deepest", ("board.tier", "wilds.depth", "board.level"), "board.deepest.empty", rows)


@blueprint.get("/leaderboard")
def leaderboard_page() -> Response:
    content = current.catalog().content
    offered = [duels_board] * content.has_duels + [daily_wilds_board, all_time_wilds_board] * bool(content.wilds)
    if not offered:
        return unknown_link(current.catalog())
    # Finding a low place counts all who are ahead.
    boards = [board(current.engine(), session.get("player")) for board in taking_turns(offered)]
    return plain_page(current.catalog(), "leaderboard.html", boards=boards)
