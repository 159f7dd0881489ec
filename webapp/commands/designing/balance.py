"""sss balance"""

import re
from pathlib import Path

import click
from msgspec import json
from rich import box
from rich.console import Console
from rich.table import Column, Table

from webapp.catalog.schemas.fields import unknown
from webapp.commands.designing.riddle_report import report_riddles
from webapp.commands.designing.wilds_report import report_wilds
from webapp.commands.options import content_option, json_option, load_or_exit
from webapp.game.combat.attacks import NOTHING, ByAttack
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.content import NORMAL
from webapp.game.vocabulary import DifficultyLevel
from webapp.studio.balance.bands import PUSHOVER, BalanceRow, encounters, measure_encounter, pushovers
from webapp.studio.balance.win_rates import WinRate

WIDTH = 170  # rather than squeezing the figures to fit a pipe's 80 columns
SEEDS = 200


def _parse_powers(context: click.Context, option: click.Parameter, typed: str | None) -> ByAttack[int] | None:
    if typed is None:
        return None
    if not (numbers := re.fullmatch(r"(\d\d?), ?(\d\d?), ?(\d\d?)", typed)):
        raise click.BadParameter("expected three numbers from 0 to 99, such as 2,1,1")
    return ByAttack(*map(int, numbers.groups()))


def _wins(figures: WinRate) -> str:
    return f"{figures.win:.1%}" if figures.exact else f"~{figures.win:.0%}"


def _print_table(rows: list[BalanceRow], *, banded: bool) -> None:
    names = (
        "Glancer",
        "Learner",
        "Reader",
        "Masher",
        "One button",
        "Rounds",
        "Trade-offs\nshown",
        "Trade-offs\ninformed",
    )
    figures = (Column(name, justify="right") for name in names)
    table = Table("Enemy", "Map", "Kind", *figures, "Band" if banded else "", box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        verdict = "[dim]exempt" if row.exempt else f"[red]{', '.join(row.flags)}" if row.flags else "[green]ok"
        table.add_row(
            row.enemy,
            row.map,
            row.kind,
            *map(_wins, (row.glancer, row.learner, row.reader, row.masher)),
            f"{row.button.attack} {_wins(row.button):>6}",
            f"~{row.learner.rounds:.1f}",
            f"~{row.trade_offs:.0%}",
            f"~{row.informed_trade_offs:.0%}",
            verdict if banded else "",
        )
    Console(width=WIDTH).print(table)
    click.echo("~ Simulated with a fixed seed; the other figures are exact. Rounds and trade-offs are the learner's.")


@click.command()
@click.argument("enemy", required=False)
@content_option
@click.option("--health", type=click.IntRange(1, 99), help="With --power: a bare hero in place of the reference.")
@click.option("--power", callback=_parse_powers, metavar="A,B,C", help="That hero's Sword, Shield and Sorcery.")
@click.option(
    "--difficulty",
    type=click.Choice(["story", "normal", "hard"]),
    default="normal",
    show_default=True,
    help="Only normal has bands.",
)
@click.option("--riddle", is_flag=True, help="Measure a year of Daily Riddles instead.")
@click.option("--wilds", is_flag=True, help="Play whole runs in the Wilds instead.")
@click.option("--tier", type=click.IntRange(1), help="With --wilds: the tier.  [default: 1]")
@click.option("--seeds", type=click.IntRange(1), help=f"With --wilds: the runs for each row.  [default: {SEEDS}]")
@click.option("--builds", is_flag=True, help="With --wilds: also try each kit, family and relic, and random drafts.")
@json_option
def balance(
    enemy: str | None,
    content: Path,
    health: int | None,
    power: ByAttack[int] | None,
    difficulty: DifficultyLevel,
    riddle: bool,
    wilds: bool,
    tier: int | None,
    seeds: int | None,
    builds: bool,
    as_json: bool,
) -> None:
    """Work out how hard every fight is, or those against ENEMY."""
    if (health is None) != (power is None):
        raise click.UsageError("--health and --power go together")
    if wilds and riddle:
        raise click.UsageError("choose one of --wilds and --riddle")
    if (wilds or riddle) and (enemy or health or difficulty != "normal"):
        raise click.UsageError(f"--{'wilds' if wilds else 'riddle'} takes no enemy, hero or difficulty")
    if not wilds and (tier or seeds or builds):
        raise click.UsageError("--tier, --seeds and --builds need --wilds")
    rules = load_or_exit(content).content
    if riddle:
        report_riddles(rules, as_json=as_json)
        return
    if wilds:
        report_wilds(rules, seeds or SEEDS, tier or 1, builds=builds, as_json=as_json)
        return
    if enemy is not None and enemy not in rules.enemies:
        raise click.UsageError(unknown("enemy", enemy, rules.enemies))
    if difficulty != "normal" and difficulty not in rules.game.fights.difficulties:
        raise click.UsageError(f"this game has no {difficulty} difficulty")

    setting = rules.game.fights.difficulties.get(difficulty, NORMAL)
    hero = Fighter(health, power, NOTHING) if health and power else None
    chosen = [encounter for encounter in encounters(rules) if enemy in (None, encounter.enemy)]
    if hero:
        chosen = list({encounter.enemy: encounter for encounter in chosen}.values())
    rows = [measure_encounter(rules, encounter, hero, setting) for encounter in chosen]
    if as_json:
        click.echo(json.encode(rows))
        return
    _print_table(rows, banded=setting == NORMAL)
    for map_id, (weak, total) in pushovers(rows).items() if enemy is None else ():
        click.echo(f"{map_id}: {weak} of {total} enemies lose to one button more than {PUSHOVER:.0%} of the time.")
    if enemy is None and setting == NORMAL:
        click.echo(f"{sum(bool(row.flags) for row in rows)} of {len(rows)} fights are out of band.")
