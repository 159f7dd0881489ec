"""sss backup and sss restore"""

from pathlib import Path

import click

from webapp.commands.hosting.database import database_option, database_url, one_line_errors, opened
from webapp.commands.options import content_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@content_option
@database_option
@click.option("--replace", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, content: Path, database: str | None, replace: bool) -> None:
    """Copy the whole database to FILE, even while people play."""
    from webapp.store.backup import backups

    with one_line_errors():
        count = backups.back_up(database_url(content, database), file, replace=replace)
    click.echo(f"Backed up {_count_text(count)} to {file}. It holds the game's keys, so keep it secret.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@content_option
@database_option
@click.option("--replace", is_flag=True, help="Replace the database even if it has players.")
def restore(file: Path, content: Path, database: str | None, replace: bool) -> None:
    """Fill the database from FILE, a backup or a saves.db.

    Running servers wait, and then carry on with the restored game.
    """
    from webapp.play.hosting.game_database import places_of
    from webapp.store.backup import backups

    url = database_url(content, database)
    if not database:
        with opened(content, url) as engine:  # which makes it this game's, even if it is new
            engine.dispose()
    with one_line_errors():
        count = backups.restore(file, url, replace=replace, places_of=lambda game: places_of(game, content))
    click.echo(f"Restored {_count_text(count)} from {file}.")


def _count_text(count: int) -> str:
    return "1 player" if count == 1 else f"{count:,} players"
