"""sss tidy"""

from pathlib import Path

import click

from webapp.commands.options import content_argument, load_or_exit
from webapp.studio.editing.tidying import ASIDE, put_aside, unused_files


@click.command()
@content_argument
def tidy(folder: Path) -> None:
    """Move the files that the game does not use into unused/."""
    load_or_exit(folder)
    try:
        moves = put_aside(folder, unused_files(folder))
    except OSError as error:
        raise click.ClickException(f"Nothing was moved: {error}") from error
    for file, moved in moves.items():
        click.echo(f"Moved {file} to {moved}")
    click.echo(f"The game does not read {ASIDE}/, so you can delete it." if moves else "There is nothing to move.")
