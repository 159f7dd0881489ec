"""sss balance --wilds"""

import click
from msgspec import json

from webapp.game.content import Content
from webapp.studio.wilds_balance.measurement import SECONDS_A_ROUND, measure


def report_wilds(content: Content, seeds: int, tier: int, *, builds: bool, as_json: bool) -> None:
    if not content.wilds:
        raise click.UsageError("this game has no wilds.json")
    if tier > len(content.wilds.tiers):
        raise click.UsageError(f"this game's highest tier is {len(content.wilds.tiers)}")
    rows = measure(content, seeds, tier, builds=builds)
    if as_json:
        click.echo(json.encode(dict(rows)))
        return
    click.echo(f"{'Player':<32}{'Wins':>6}{'Minutes':>9}")
    for name, figures in rows:  # each as it comes, since the builds take minutes
        click.echo(f"{name:<32}{figures.win:>6.0%}{figures.minutes:>9.1f}")
    click.echo(f"{seeds} runs each on tier {tier}. Minutes count only rounds, at {SECONDS_A_ROUND} s each.")
