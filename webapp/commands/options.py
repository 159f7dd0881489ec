"""What the subcommands share."""

from collections.abc import Iterable
from pathlib import Path

import click

from webapp.catalog.loader import Catalog, load_catalog
from webapp.catalog.problems import ContentError, Problem
from webapp.folders import SHIPPED_CONTENT

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

content_option = click.option(
    "--content", type=FOLDER, default=SHIPPED_CONTENT, envvar="SSS_CONTENT", help="A content folder of your own."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def report(folder: Path, problems: Iterable[Problem], *, err: bool = False) -> None:
    """Paths start from the working directory where they can, so that editors and terminals can follow them."""
    root = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
    for problem in problems:
        click.echo(f"{root / problem.file}:{problem.line}:{problem.column}: {problem.message}", err=err)


def load_or_exit(folder: Path) -> Catalog:
    try:
        return load_catalog(folder)
    except ContentError as error:
        report(folder, error.problems, err=True)
        raise SystemExit(1) from error
