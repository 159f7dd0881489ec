"""sss balance --riddle"""

import click
from msgspec import json
from rich import box
from rich.console import Console
from rich.table import Column, Table

from webapp.game.content import Content
from webapp.studio.riddle_balance import measure_riddles

FIGURES = ("Glancer\nwins", "Learner\nwins", "Learner's\nscore", "Learner's\nrounds", "Days that the\nlearner leads")


def report_riddles(content: Content, *, as_json: bool) -> None:
    if not content.riddle:
        raise click.UsageError("this game has no riddle.json")
    measured = measure_riddles(content, content.riddle)
    if as_json:
        click.echo(json.encode(measured))
        return
    table = Table("Day", *(Column(name, justify="right") for name in FIGURES), box=box.SIMPLE_HEAD, pad_edge=False)
    for days in (*measured.week, measured.year):
        table.add_row(
            days.name,
            f"{days.glancer.win:.0%}",
            f"{days.learner.win:.0%}",
            f"{days.learner.score:.1f}",
            f"{days.learner.rounds:.0f}",
            f"{days.learner_ahead:.0%}",
        )
    Console(markup=False).print(table)
