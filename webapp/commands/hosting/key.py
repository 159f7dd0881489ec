"""sss key"""

from pathlib import Path

import click

from webapp.commands.hosting.database import database_option, opened
from webapp.commands.options import content_option


@click.command()
@content_option
@database_option
@click.option("--new", is_flag=True, help="Replace the key, which locks out every browser and script that has it.")
def key(content: Path, database: str | None, new: bool) -> None:
    """Print the designer's key, which opens the studio."""
    from webapp.store.playtest.designer_key import designer_key, forget_designer_key

    with opened(content, database, any_game=True) as engine:
        if new:
            forget_designer_key(engine)
        click.echo(designer_key(engine))
