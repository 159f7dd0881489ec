"""The leaderboard page. Reading it makes no player."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from flask import Flask, Response, session
from sqlalchemy import Engine

from webapp.play.command_service import CommandService
from webapp.play.wilds_leaderboard import record_wilds_score
from webapp.store.db.clock import today
from webapp.store.duels.rankings import leaderboard, place_of
from webapp.store.duels.wilds_scores import deepest
from webapp.web.plain_pages import plain_page


@dataclass(frozen=True)
class BoardRow:
    place: int
    name: str
    figures: tuple[int, ...]
    own: bool


@dataclass(frozen=True)
class Board:
    """`title`, `columns` and `empty` are keys of text.json."""

    icon: str
    title: str
    columns: tuple[str, ...]
    empty: str
    rows: list[BoardRow]


def duels_board(engine: Engine, viewer: str | None) -> Board:
    """The best, and then the viewer if they are further down."""
    placed = list(enumerate(leaderboard(engine), 1))
    if viewer and (own := place_of(engine, viewer)) and own[0] > len(placed):
        placed.append(own)
    rows = [BoardRow(place, r.name, (r.rating, r.wins, r.losses), r.player == viewer) for place, r in placed]
    return Board("duel", "board.duels", ("duel.rating", "duel.wins", "duel.losses"), "board.duels.empty", rows)


def depth_boards(engine: Engine, viewer: str | None) -> Iterator[Board]:
    for icon, title, day in ("flag", "board.today", today()), ("trophy", "board.deepest", None):
        placed = deepest(engine, day, viewer)
        rows = [BoardRow(place, d.name, (d.depth, d.level), d.player == viewer) for place, d in placed]
        yield Board(icon, title, ("wilds.depth", "board.level"), f"{title}.empty", rows)


BOARDS: tuple[Callable[[Engine, str | None], Board], ...] = (duels_board,)


def add_leaderboard(app: Flask, service: CommandService) -> None:
    service.hooks.append(record_wilds_score)

    @app.get("/leaderboard")
    def leaderboard_page() -> Response:
        boards = [board(service.saves.engine, session.get("player")) for board in BOARDS]
        if service.live_content.catalog.content.wilds:
            boards += depth_boards(service.saves.engine, session.get("player"))
        return plain_page(service.live_content.catalog, "leaderboard.html", boards=boards)
