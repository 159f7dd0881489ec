"""sss players"""

from pathlib import Path

import click

from webapp.commands.hosting.database import database_option, opened
from webapp.commands.options import content_option
from webapp.game.items.gear import LONGEST_NAME, is_name

SHOWN_ID = 8  # characters


@click.command()
@click.argument("action", type=click.Choice(["list", "rename", "hide", "show"]), default="list")
@click.argument("player", required=False)
@click.argument("name", required=False)
@content_option
@database_option
def players(action: str, player: str | None, name: str | None, content: Path, database: str | None) -> None:
    """List duellists, or rename, hide or show one.

    PLAYER is a name or an id from the list. NAME is the new name.
    """
    from webapp.store.duels import rankings

    if (action == "list") == bool(player) or (action == "rename") == (name is None):
        raise click.UsageError("Give one of: list; rename PLAYER NAME; hide PLAYER; show PLAYER.")
    if name is not None and not is_name(name := name.strip()):
        raise click.BadParameter(f"must be 1 to {LONGEST_NAME} letters, on one line", param_hint="NAME")
    with opened(content, database, any_game=True) as engine:
        listed = rankings.all_rankings(engine)
        if player:
            found = [one for one in listed if player in (one.player, one.player[:SHOWN_ID])]
            found = found or [one for one in listed if one.listed_name == player]
            if len(found) != 1:
                raise click.ClickException(f"{len(found)} duellists match {player!r}. Give an id from `sss players`.")
            chosen = found[0].player
            if name:
                rankings.rename(engine, chosen, name)
            else:
                rankings.hide(engine, chosen, action == "hide")
            listed = [one for one in rankings.all_rankings(engine) if one.player == chosen]

    click.echo("Id        Rating  Wins  Losses  Shown  Name")
    for one in listed:
        figures = f"{one.rating:6}  {one.wins:4}  {one.losses:6}  {'no' if one.hidden else 'yes':5}"
        name_shown = "".join(filter(str.isprintable, one.listed_name))  # a player must not steer the terminal
        click.echo(f"{one.player[:SHOWN_ID]:8}  {figures}  {name_shown}")
