"""sss key"""

import click

from webapp.commands.serve import database_option
from webapp.web.settings import Settings


@click.command()
@database_option
@click.option("--new", is_flag=True, help="Replace the key, which locks out every browser and script that has it.")
def key(database: str | None, new: bool) -> None:
    """Print the designer's key, which opens the studio."""
    from webapp.store.database import DatabaseError, open_database  # half the start-up time of every other command
    from webapp.store.designer import designer_key, forget_designer_key

    try:
        engine = open_database(database or Settings().database)
    except DatabaseError as error:
        raise click.ClickException(str(error)) from error
    if new:
        forget_designer_key(engine)
    click.echo(designer_key(engine))
    engine.dispose()
