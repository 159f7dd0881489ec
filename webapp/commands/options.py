"""The options that the subcommands share, and the printing of content problems."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import east_asian_width

import click
from msgspec.structs import replace

from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.loader import Catalog, load_catalog
from webapp.catalog.problems import ContentError, Problem
from webapp.catalog.review.files import left_out
from webapp.folders import SHIPPED_CONTENT

SHOWN_BEFORE, SHOWN_AFTER = 40, 60  # characters of a quoted line, on each side of the caret
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def current_game() -> Path:
    """Returns the game whose folder you are in, however deep, or else the shipped one."""
    with suppress(OSError):  # the working directory may be gone
        here = Path.cwd()
        for folder in here, *here.parents:
            # Some other program's game.json may lie further up.
            if (folder / GAME_FILE).is_file() and (folder == here or (folder / "maps").is_dir()):
                return folder
    return SHIPPED_CONTENT


content_argument = click.argument("folder", type=FOLDER, default=current_game, envvar="SSS_CONTENT", metavar="[DIR]")
content_option = click.option(
    "--content",
    type=FOLDER,
    default=current_game,
    envvar="SSS_CONTENT",
    help="By default, the game whose folder you are in, or else the shipped one.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def report(folder: Path, problems: Iterable[Problem], *, err: bool = False, prefix: str = "") -> None:
    """Prints problems as file:line:column, with relative paths where it can, so that editors can follow them.

    Quoted lines always go to stderr, which leaves stdout with one line for each problem.
    """
    root = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
    for problem in problems:
        place = f"{root / problem.file}:{problem.line}:{problem.column}"
        click.echo(printable(f"{place}: {prefix}{problem.message}"), err=err)
        if problem.source.strip():
            click.echo(_quote_with_caret(problem), err=True)


def _quote_with_caret(problem: Problem) -> str:
    source, at = printable(problem.source), problem.column - 1 - problem.skipped
    before, after = source[:at].lstrip(), source[at:].rstrip()
    before = f"...{before[-SHOWN_BEFORE:]}" if len(before) > SHOWN_BEFORE else before
    after = f"{after[:SHOWN_AFTER]}..." if len(after) > SHOWN_AFTER else after
    width = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in before)
    return f"    {before}{after}\n    {' ' * width}{click.style('^', fg='red', bold=True)}"


def printable(text: str) -> str:
    """Blanks control characters, so that a file's text cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def load_or_exit(folder: Path) -> Catalog:
    try:
        catalog = load_catalog(folder)
    except ContentError as error:
        report(folder, (replace(problem, source="") for problem in error.problems), err=True)
        raise SystemExit(1) from error
    report(folder, (replace(problem, source="") for problem in left_out(catalog)), err=True)
    return catalog
