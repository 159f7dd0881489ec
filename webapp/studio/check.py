"""Everything that `sss check` looks for."""

from pathlib import Path

from webapp.catalog.loading.loader import Loader
from webapp.catalog.review import Review, review
from webapp.catalog.review.files import strays
from webapp.game.content import Content
from webapp.studio.softlocks import Progress, find_traps


def check_folder(folder: Path, on_progress: Progress = lambda *_: None) -> tuple[Content | None, Review]:
    """Returns the content, if it loads, and the findings. Whatever stops it loading is among the faults."""
    draft = Loader(folder).draft()
    if (catalog := draft.catalog) is None:
        return None, Review(draft.problems, sorted(strays(folder)))
    found = review(catalog, whole=not draft.problems)
    if draft.problems:
        return None, Review(sorted(draft.problems + found.faults), found.warnings)
    faults, warnings = list(found.faults), list(found.warnings)
    traps = find_traps(catalog.content, on_progress=on_progress)
    for trap in traps:
        problem = catalog.sources[catalog.real_path(trap.file)].problem(trap.where, trap.message)
        (faults if trap.is_certain else warnings).append(problem)
    return catalog.content, Review(sorted(faults), sorted(warnings), all(trap.is_certain for trap in traps))
