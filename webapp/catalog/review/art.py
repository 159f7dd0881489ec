"""Finds moods and scenery that would quietly not be drawn."""

from collections import defaultdict
from collections.abc import Iterator

from webapp.catalog.art.drawings import Drawing
from webapp.catalog.default_assets import MARKERS
from webapp.catalog.editing.references import Mention
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.id_index import ids_within
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding
from webapp.catalog.schemas.fields import unknown
from webapp.game.story.speech import HERO


def missing_moods(catalog: Catalog) -> Iterator[Finding]:
    content = catalog.content
    drawn = {
        name: {"idle", *(face for _, face in ids_within(source)), *catalog.mood_pictures.get(name, ())}
        for file, source in catalog.sources.items()
        for kind, name in [kind_and_id(file)]
        if kind == "puppet" and (isinstance(source.data, Drawing) or name in catalog.mood_pictures)
    }
    figures = content.enemies | content.characters
    puppets = {name: figure.look.art for name, figure in figures.items() if figure.look} | {HERO: content.game.hero.art}
    for mention in (mention for mention in catalog.mentions if mention.kind == "face"):
        puppet = puppets.get(_wearer(catalog, mention), "")
        if puppet in drawn and mention.id not in drawn[puppet]:
            pictured = puppet in catalog.mood_pictures
            remedy = f"add a picture named {puppet}-{mention.id}" if pictured else f'draw a data-face="{mention.id}"'
            advice = f"use one of {', '.join(sorted(drawn[puppet]))}, or {remedy}"
            yield mention.file, mention.where, f"the puppet {puppet!r} has no mood {mention.id!r}; {advice}"


def _wearer(catalog: Catalog, face: Mention) -> str:
    """The actor of a pose, the key of a cast's entry, or the speaker of a line."""
    source = catalog.sources[face.file]
    if face.where[-1] == "face":
        return str(source.at(face.where[:-1]).get("actor", face.where[-2]))
    return str(source.at(face.where).split()[0])


def loose_scenery(catalog: Catalog) -> Iterator[Finding]:
    sheets_with: defaultdict[str, set[str]] = defaultdict(set)
    for file, source in catalog.sources.items():
        if kind_and_id(file)[0] == "sheet":
            for _, prop in ids_within(source):
                sheets_with[prop].add(kind_and_id(file)[1])

    for mention in catalog.mentions:
        kind, name = kind_and_id(mention.file)
        area = catalog.content.maps.get(name) if kind == "scenery" else None
        if area and mention.kind == "node" and (node := mention.id.partition("/")[2]) not in area.nodes:
            yield mention.file, mention.where, unknown(f"node of maps/{name}.json", node, area.nodes)
        elif mention.kind == "prop" and (area or not kind):
            # In wilds.json, each biome has sheets of its own.
            sheets = catalog.sources[mention.file].at(() if area else mention.where[:2]).get("sheets", ())
            if holders := sorted(sheets_with[mention.id] & {MARKERS, *sheets}):
                flaw = _exported_prop_flaw(catalog, mention.id, holders)
            else:
                advice = f'add {min(sheets_with[mention.id])!r} to "sheets"'
                flaw = f"is in none of this map's sheets, so is not drawn; {advice}"
            if flaw:
                yield mention.file, mention.where, f"{mention.id!r} {flaw}"


def _exported_prop_flaw(catalog: Catalog, prop: str, sheets: list[str]) -> str | None:
    """A drawing program gives ids to much that is no prop, and the same ones in every file."""
    art = [catalog.source_of("sheet", sheet).data for sheet in sheets]
    holders = [
        (name, each)
        for name, each in zip(sheets, art, strict=True)
        if not isinstance(each, Drawing) or prop in each.props
    ]
    if not holders:
        return (
            f"is not drawn, since it is no named group or shape of the sheet {sheets[0]!r}; give it an id of your own"
        )
    if (
        len(holders) > 1
        and prop not in sheets
        and any(isinstance(each, Drawing) and each.exported for _, each in holders)
    ):
        return f"is in the sheets {' and '.join(repr(name) for name, _ in holders)}; give one of them another id"
    return None
