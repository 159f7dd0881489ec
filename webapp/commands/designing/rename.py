"""sss rename"""

from pathlib import Path

import click

from webapp.catalog.loading.aliases import RENAMABLE
from webapp.commands.options import content_option, load_or_exit
from webapp.studio.editing.rename_rules import RenameError, checked
from webapp.studio.editing.renaming import plan


@click.command()
@click.argument("kind", type=click.Choice(RENAMABLE), metavar="KIND")
@click.argument("old")
@click.argument("new")
@content_option
def rename(kind: str, old: str, new: str, content: Path) -> None:
    """Change an id everywhere, leaving an alias for saves and links.

    KIND is enemy, item, map, node (written map/node), scene, character, shop, quest, flag, counter, puppet, gear,
    stage, backdrop, sheet, prop, tune or sound.
    """
    catalog = load_or_exit(content)
    try:
        changes = plan(content, catalog, checked(catalog, kind, old, new))
        changes.write(content)
    except (RenameError, OSError) as error:
        raise click.ClickException(f"Nothing was renamed: {error}") from error
    for file, moved in changes.moves.items():
        click.echo(f"Moved {file} to {moved}")
    for file in changes.edits:
        click.echo(f"Changed {changes.moves.get(file, file)}")
