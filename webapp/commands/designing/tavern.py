"""sss tavern"""

from itertools import cycle, islice
from pathlib import Path

import click
from msgspec import json

from webapp.catalog.schemas.fields import unknown
from webapp.commands.options import content_option, json_option, load_or_exit
from webapp.game.tavern.registry import table_games
from webapp.studio.table_balance import StalledGameError, measure_table


@click.command()
@click.argument("name", metavar="GAME")
@content_option
@click.option("--bots", metavar="A,B,...", help="A strategy or a regular for each seat. By default, the regulars.")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, help="How many to play.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=1, show_default=True, help="For all the dice.")
@json_option
def tavern(*, name: str, content: Path, bots: str | None, games: int, seed: int, as_json: bool) -> None:
    """Have bots play one of the tavern's table games."""
    tables = load_or_exit(content).content.tables
    if not tables:
        raise click.UsageError("this game has no files in tavern/")
    if name not in tables:
        raise click.UsageError(f"{unknown('table game', name, tables)} (one of {', '.join(tables)})")
    game, table = table_games()[name], tables[name]
    known = {who: regular.strategy for who, regular in table.regulars.items()} | {it: it for it in game.strategies}
    seated = [*islice(cycle(table.regulars), game.seats)] if bots is None else [it.strip() for it in bots.split(",")]
    if len(seated) != game.seats:
        raise click.UsageError(f"{table.name} has {game.seats} seats, but --bots names {len(seated)}")
    for bot in seated:
        if bot not in known:
            raise click.UsageError(f"{unknown('bot', bot, known)} (one of {', '.join(known)})")
    try:
        measured = measure_table(game.rules(table.rules), [known[bot] for bot in seated], games, seed)
    except StalledGameError as error:
        raise click.ClickException(str(error)) from error

    if as_json:
        click.echo(json.encode(measured))
        return
    for seat, (bot, share) in enumerate(zip(seated, measured.wins, strict=True), 1):
        click.echo(f"Seat {seat}, {bot}, wins {share:.1%}.")
    click.echo(f"A game lasts {measured.turns:.1f} turns on average.")
