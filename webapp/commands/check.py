"""sss check"""

from collections import Counter
from pathlib import Path

import click
from msgspec import json

from webapp.catalog.loader import load_catalog
from webapp.catalog.problems import ContentError, Problem
from webapp.commands.options import FOLDER, json_option, report
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content

COUNTED = ("enemies", "items", "maps", "nodes", "scenes", "secrets")


def count(content: Content) -> dict[str, int]:
    kinds = Counter(node.kind for area in content.maps.values() for node in area.nodes.values())
    return {
        "enemies": len(content.enemies),
        "items": len(content.items),
        "maps": len(content.maps),
        "nodes": kinds.total(),
        "scenes": len(content.scenes),
        "secrets": kinds["secret"],
    }


@click.command()
@click.argument("folder", type=FOLDER, default=SHIPPED_CONTENT, envvar="SSS_CONTENT", metavar="[DIR]")
@json_option
def check(folder: Path, as_json: bool) -> None:
    """List every problem in a content folder."""
    problems: list[Problem] = []
    try:
        counts = count(load_catalog(folder).content)
    except ContentError as error:
        counts, problems = dict.fromkeys(COUNTED, 0), error.problems

    if as_json:
        places = [{key: getattr(p, key) for key in ("file", "line", "column", "message")} for p in problems]
        click.echo(json.encode({"counts": counts, "problems": places}))
    elif problems:
        report(folder, problems)
    else:
        click.echo("No problems in " + ", ".join(f"{number} {kind}" for kind, number in counts.items()) + ".")
    raise SystemExit(1 if problems else 0)
