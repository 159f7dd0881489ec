"""Finds the picture for each mood of a puppet that has no faces of its own, such as `tallow-cross.png`."""

from collections import defaultdict
from collections.abc import Iterable

from webapp.catalog.art.drawings import Drawing
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.source_files import SourceFile


def mood_pictures(sources: Iterable[SourceFile]) -> dict[str, dict[str, str]]:
    """By puppet and then by mood, the id of the picture."""
    puppets = {name: source.data for source in sources for kind, name in [kind_and_id(source.file)] if kind == "puppet"}
    faceless = {name for name, art in puppets.items() if not (isinstance(art, Drawing) and art.posed)}
    moods: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name in puppets:
        for dash in (at for at, letter in enumerate(name) if letter == "-" and name[:at] in faceless):
            moods[name[:dash]][name[dash + 1 :]] = name
    return dict(moods)
