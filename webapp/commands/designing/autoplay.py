"""sss autoplay"""

from pathlib import Path

import click
from msgspec import json
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn

from webapp.commands.options import content_option, json_option, load_or_exit
from webapp.commands.progress_bar import progress_bar
from webapp.game.commands import Buy, Improve
from webapp.game.content import Content
from webapp.studio.autoplay.playthrough import play
from webapp.studio.autoplay.shopping import Purchase
from webapp.studio.autoplay.spending import Spending
from webapp.studio.balance.strategies import PLAYERS
from webapp.studio.bot import StuckError


def _describe(rules: Content, wanted: Purchase) -> str:
    verb = "buy" if isinstance(wanted.command, Buy) else "improve" if isinstance(wanted.command, Improve) else "infuse"
    return f"{verb} {rules.items[wanted.item].name} ({wanted.price})"


def _report_coins(rules: Content, coins: Spending) -> None:
    if coins.earned:
        used = f"{coins.used} ({coins.used / coins.earned:.0%}) on things that it then fought with"
        click.echo(f"It earned {coins.earned} coins and spent {coins.spent}, {used}.")
    for area, wanted in coins.short_of.items():
        lack = f"too few coins to {_describe(rules, wanted)}" if wanted else "never short of coins"
        click.echo(f"  {rules.maps[area].name}: {lack}")


@click.command()
@content_option
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=1, show_default=True, help="For all the dice.")
@click.option("--player", type=click.Choice(list(PLAYERS)), default="reader", show_default=True, help="How it fights.")
@json_option
def autoplay(content: Path, seed: int, player: str, as_json: bool) -> None:
    """Have a bot play the game to its ending."""
    rules, stuck = load_or_exit(content).content, None
    coins = Spending(rules)
    with progress_bar(BarColumn(), MofNCompleteColumn(), TextColumn("nodes  {task.description}", markup=False)) as bar:
        task = bar.add_task("", total=sum(len(area.nodes) for area in rules.maps.values()))
        try:
            for run in play(rules, player, seed):
                coins.note(run.state)
                bar.update(task, completed=len(run.state.visited), description=rules.maps[run.state.map].name)
        except StuckError as error:
            stuck = str(error)

    level = rules.game.level_at(run.state.hero.xp)
    if as_json:
        summary = {"finished": stuck is None, "commands": run.commands, "fights": run.fights, "level": level}
        short_of = {area: wanted and wanted.item for area, wanted in coins.short_of.items()}
        purse = {"earned": coins.earned, "spent": coins.spent, "used": coins.used, "short_of": short_of}
        click.echo(json.encode(summary | {"coins": purse} | ({"reason": stuck} if stuck else {})))
    else:
        outcome = "got stuck" if stuck else "finished"
        click.echo(f"The {player} {outcome} at level {level}, after {run.commands} commands and {run.fights} fights.")
        _report_coins(rules, coins)
    if stuck:
        raise click.ClickException(stuck)
