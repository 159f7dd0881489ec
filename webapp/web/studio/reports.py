"""The Reports tab. Each route takes `label` and `version`. See docs/designers/playtesting.md."""

from collections.abc import Callable, Iterable

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from webapp.game.views.types import Look
from webapp.studio.reports.csv_export import to_csv
from webapp.studio.reports.fights import FightRecord, fight_records
from webapp.studio.reports.filters import ReportFilter
from webapp.studio.reports.funnel import FunnelStep, funnel
from webapp.studio.reports.overview import ContentVersion, NoteRecord, Overview, note_records, overview, versions
from webapp.studio.reports.places import PlaceRecord, place_records
from webapp.studio.reports.roster import (
    BrowserError,
    Roster,
    Tester,
    TesterDetails,
    all_testers,
    browser_errors,
    roster,
    tester_details,
)
from webapp.studio.reports.scenes import SceneRecord, scene_records
from webapp.web.studio.tab import Studio, StudioTab, answer


class FightReport(Struct):
    fights: list[FightRecord]
    looks: dict[str, Look]
    waiting: int  # computed figures


class MapReport(Struct):
    places: list[PlaceRecord]
    maps: dict[str, str]
    world: str


def add_routes(routes: Blueprint, studio: Studio) -> None:
    def report_filter() -> ReportFilter:
        label, version = request.args.get("label"), request.args.get("version")
        if "\0" in f"{label}{version}":
            abort(400, "No label or version holds a NUL.")
        return ReportFilter(studio.service.saves.engine, studio.catalog.content, label, version)

    def fights_beside_figures(chosen: ReportFilter) -> list[FightRecord]:
        studio.balance.notice(chosen.content)
        return fight_records(chosen, studio.balance.entries())

    tables: dict[str, tuple[type[Struct], Callable[[ReportFilter], Iterable[Struct]]]] = {
        "story": (FunnelStep, funnel),
        "maps": (PlaceRecord, place_records),
        "fights": (FightRecord, fights_beside_figures),
        "scenes": (SceneRecord, scene_records),
        "testers": (Tester, all_testers),
        "errors": (BrowserError, browser_errors),
        "notes": (NoteRecord, note_records),
        "versions": (ContentVersion, versions),
    }

    @routes.get("")
    def totals() -> Response:
        return answer(overview(report_filter()))

    @routes.get("/story")
    def story() -> Response:
        return answer(funnel(report_filter()))

    @routes.get("/maps")
    def maps() -> Response:
        content = studio.catalog.content
        names = {map_id: area.name for map_id, area in content.maps.items()}
        return answer(MapReport(place_records(report_filter()), names, content.game.world))

    @routes.get("/fights")
    def fights() -> Response:
        looks = {name: enemy.look for name, enemy in studio.catalog.content.enemies.items()}
        records, work = fights_beside_figures(report_filter()), studio.balance.work
        return answer(FightReport(records, looks, 0 if work and work.failed else studio.balance.waiting))

    @routes.get("/scenes")
    def scenes() -> Response:
        return answer(scene_records(report_filter()))

    @routes.get("/testers")
    def testers() -> Response:
        return answer(roster(report_filter(), request.args.get("page", 1, type=int)))

    @routes.get("/testers/<int(max=2147483647):number>")
    def tester(number: int) -> Response:
        return answer(tester_details(report_filter(), number) or abort(404, "That game's records have been deleted."))

    @routes.get("/<name>.csv")
    def export(name: str) -> Response:
        kind, rows = tables.get(name) or abort(404, f"The tables are {', '.join(tables)}.")
        headers = {"Content-Disposition": f"attachment; filename={name}.csv"}
        return Response(to_csv(kind, rows(report_filter())), mimetype="text/csv", headers=headers)


MESSAGES = Overview, FunnelStep, MapReport, FightReport, SceneRecord, Roster, TesterDetails
TAB = StudioTab("reports", "Reports", "eye", add_routes, MESSAGES)
