"""The Check tab: what `sss check` finds."""

from flask import Blueprint, Response

from webapp.studio.live_check import Findings
from webapp.web.studio.tab import Studio, StudioTab, answer


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    def findings() -> Response:
        return answer(studio.live_check.findings())


TAB = StudioTab("check", "Check", "tick", add_routes, (Findings,))
