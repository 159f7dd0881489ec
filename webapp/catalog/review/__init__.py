"""Looks over content that loads, for what would still spoil the game (faults) or is probably a slip (warnings)."""

from collections.abc import Iterable

from msgspec import Struct

from webapp.catalog.loading.aliases import reused_ids
from webapp.catalog.loading.inheritance import without_echoes
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding
from webapp.catalog.problems import Problem
from webapp.catalog.review import (
    art,
    contrast,
    file_names,
    files,
    hints,
    lines,
    loops,
    phases,
    pictures,
    stacks,
    stalemates,
    tavern,
    texts,
    unused,
    wilds,
)


class Review(Struct, frozen=True):
    faults: list[Problem]
    warnings: list[Problem]
    is_conclusive: bool = True  # or else a warning tells of a fault that could not be ruled out


def review(catalog: Catalog, *, whole: bool = True) -> Review:
    """Runs every check. Unless `whole`, broken files are missing, and checks that could depend on them are skipped."""
    faults = [*loops.endless_loops(catalog), *(stalemates.endless_fights(catalog) if whole else ())]
    faults += [*stacks.several_of_one(catalog), *texts.raw_texts(catalog, whole=whole)]
    faults += [*phases.misplaced_steps(catalog), *tavern.broken_tables(catalog)] if whole else ()
    warnings = [*lines.long_lines(catalog), *unused.dead_steps(catalog), *art.missing_moods(catalog)]
    warnings += [*hints.weak_hints(catalog), *wilds.weak_rules(catalog), *contrast.poor_contrast(catalog)]
    warnings += phases.dropped_powers(catalog)
    if whole:
        warnings += [*unused.unused_things(catalog), *art.loose_scenery(catalog), *wilds.idle_parts(catalog)]
        warnings += tavern.idle_parts(catalog)
    strays = files.strays(catalog.folder) if catalog.folder else ()
    names = list(catalog.sources)
    bad_files = [*files.twins(catalog), *files.left_out(catalog), *file_names.clashes(names)]
    bad_files += pictures.oversized_pictures(catalog)
    odd_files = [*strays, *file_names.awkward_names(names), *pictures.flawed_pictures(catalog)]
    return Review(
        faults=sorted({*_placed(catalog, faults), *bad_files, *catalog.languages.faults()}),
        warnings=sorted(
            {*_placed(catalog, warnings), *odd_files, *reused_ids(catalog.sources, catalog.content.aliases)}
        ),
    )


def _placed(catalog: Catalog, findings: Iterable[Finding]) -> list[Problem]:
    return without_echoes(catalog.sources[file].problem(where, message) for file, where, message in findings)
