"""Checks a content folder with a progress bar, since a big game's search for softlocks takes a while."""

from pathlib import Path

from rich.progress import BarColumn, TextColumn, TimeElapsedColumn

from webapp.catalog.review import Review
from webapp.commands.progress_bar import progress_bar
from webapp.game.content import Content
from webapp.studio.check import check_folder


def check_with_progress(folder: Path) -> tuple[Content | None, Review]:
    with progress_bar(TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()) as bar:
        task = bar.add_task("Reading", total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, description="Searching for softlocks", completed=done, total=total)

        return check_folder(folder, show)
