"""sss check"""

from collections import Counter
from pathlib import Path

import click
from msgspec import json

from webapp.catalog.problems import Problem
from webapp.catalog.review import Review
from webapp.commands.check_progress import check_with_progress
from webapp.commands.options import content_argument, json_option, report
from webapp.game.content import Content

COUNTED = ("enemies", "items", "maps", "nodes", "scenes", "secrets")


def count_content(content: Content) -> dict[str, int]:
    kinds = Counter(node.kind for area in content.maps.values() for node in area.nodes.values())
    return {
        "enemies": len(content.enemies),
        "items": len(content.items),
        "maps": len(content.maps),
        "nodes": kinds.total(),
        "scenes": len(content.scenes),
        "secrets": kinds["secret"],
    }


def json_report(counts: dict[str, int], problems: list[Problem], warnings: list[Problem]) -> dict[str, object]:
    def listed(found: list[Problem]) -> list[dict[str, object]]:
        return [{"file": p.file, "line": p.line, "column": p.column, "message": p.message} for p in found]

    sources = {f"{p.file}:{p.line}:{p.column}": p.source for p in problems + warnings if p.source}
    if_any = {"warnings": listed(warnings), "sources": sources}
    return {"counts": counts, "problems": listed(problems), **{key: value for key, value in if_any.items() if value}}


def _verdict(counts: dict[str, int], found: Review) -> str:
    size = ", ".join(f"{number} {kind}" for kind, number in counts.items())
    if found.is_conclusive:
        return f"No problems in {size}."
    return f"Checked {size}, but could not rule out softlocks. See the warnings."


@click.command()
@content_argument
@json_option
def check(folder: Path, as_json: bool) -> None:
    """List every problem in a content folder. Warnings alone do not fail it."""
    content, found = check_with_progress(folder)
    counts = count_content(content) if content else dict.fromkeys(COUNTED, 0)
    problems, warnings = found.faults, found.warnings
    if as_json:
        click.echo(json.encode(json_report(counts, problems, warnings)))
    else:
        report(folder, warnings, err=True, prefix="warning: ")
        report(folder, problems)
        if not problems:
            click.echo(_verdict(counts, found))
    raise SystemExit(1 if problems else 0)
