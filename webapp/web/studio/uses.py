"""The Uses tab: where each id, flag and counter is set and used."""

from collections import Counter
from collections.abc import Iterator

from flask import Blueprint, Response
from msgspec import Struct

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.problems import Problem
from webapp.web.studio.tab import Studio, StudioTab, answer, threaded


class Name(Struct, order=True):
    kind: str
    id: str
    uses: int


class Uses(Struct):
    defined: list[Problem]  # only for its place and its line of source
    used: list[Problem]


def _places(catalog: Catalog, wanted: tuple[str, str, bool]) -> Iterator[Problem]:
    for mention in catalog.mentions:
        if (mention.kind, mention.id, mention.defines) == wanted:
            source = catalog.sources[mention.file]
            yield source.problem(mention.where, "") if mention.where else Problem(mention.file, 1, 1, "")


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    @threaded
    def names() -> Response:
        uses: Counter[tuple[str, str]] = Counter()
        for mention in studio.catalog.mentions:
            uses[mention.kind, mention.id] += not mention.defines
        return answer(sorted(Name(*name, count) for name, count in uses.items()))

    @routes.get("/<kind>/<path:name>")
    @threaded
    def places(kind: str, name: str) -> Response:
        return answer(Uses(*(sorted(_places(studio.catalog, (kind, name, defines))) for defines in (True, False))))


TAB = StudioTab("uses", "Uses", "flag", add_routes, (Name, Uses))
