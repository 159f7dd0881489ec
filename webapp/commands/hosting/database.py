"""Opens the database for the subcommands that work on one.

Each imports the store only once it runs, since SQLAlchemy would double the start-up time of every other command.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webapp.catalog.problems import ContentError
from webapp.commands.options import report

if TYPE_CHECKING:
    from sqlalchemy import Engine

database_option = click.option(
    "--database",
    metavar="URL",
    envvar=["SSS_DATABASE", "DATABASE_URL"],
    help="By default, the game's own, in your data folder.",
)


def database_url(folder: Path, named: str | None) -> str:
    from webapp.play.hosting.default_database import default_database

    with one_line_errors():
        return named or default_database(folder)


@contextmanager
def opened(folder: Path, named: str | None, *, any_game: bool = False) -> Iterator["Engine"]:
    """Opens the named database, or else the game's own. With `any_game`, a named one may be another game's."""
    from webapp.play.hosting.game_database import open_any_database, open_game_database

    with one_line_errors():
        try:
            engine = open_any_database(folder, named) if any_game else open_game_database(folder, named)
        except ContentError as error:
            report(folder, error.problems, err=True)
            raise SystemExit(1) from error
        click.get_current_context().call_on_close(engine.dispose)
        yield engine


@contextmanager
def one_line_errors() -> Iterator[None]:
    from sqlalchemy.exc import DBAPIError

    from webapp.store.db.database import DatabaseError

    try:
        yield
    except (DatabaseError, DBAPIError) as error:
        raise click.ClickException(str(getattr(error, "orig", error))) from error
