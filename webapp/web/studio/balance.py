"""The Balance tab. It answers at once with the rows that are ready, and the page asks again for the rest."""

from threading import Thread
from time import sleep
from typing import NoReturn

from flask import Blueprint, Response, abort
from msgspec import Struct

from webapp.game.views.types import Look
from webapp.studio.balance.bands import BANDS, SLACK, Band, Kind
from webapp.studio.balance.cache import BalanceCache, BalanceEntry
from webapp.web.studio.tab import Studio, StudioTab, answer

NOTICE_SECONDS = 0.2


class EnemySummary(Struct):
    name: str
    look: Look


class Campaign(Struct):
    entries: list[BalanceEntry]
    waiting: int  # rows that are still being worked out
    foes: dict[str, EnemySummary]
    maps: dict[str, str]
    bands: dict[Kind, Band]
    slack: float


def add_routes(routes: Blueprint, studio: Studio) -> None:
    def follow_edits(cache: BalanceCache) -> NoReturn:
        """Notices each edit, or all those made while the tab was closed would count as one."""
        while True:
            sleep(NOTICE_SECONDS)
            cache.notice(studio.catalog.content)

    if studio.settings.dev:
        Thread(target=follow_edits, args=[studio.balance], daemon=True).start()

    @routes.get("")
    def campaign() -> Response:
        cache, content = studio.balance, studio.catalog.content
        cache.notice(content)
        entries = cache.entries()
        if cache.work and cache.work.failed:
            abort(500, "The fights could not be worked out. The server's log says why.")
        foes = {name: EnemySummary(enemy.name, enemy.look) for name, enemy in content.enemies.items()}
        maps = {name: area.name for name, area in content.maps.items()}
        return answer(Campaign(entries, cache.waiting, foes, maps, BANDS, SLACK))


TAB = StudioTab("balance", "Balance", "heart", add_routes, (Campaign,))
