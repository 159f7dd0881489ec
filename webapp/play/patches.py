"""JSON Merge Patch (RFC 7386), so that an answer carries only what changed in the view."""

from typing import Any

from msgspec import to_builtins

from webapp.game.views.types import View


def view_patch(before: View | None, after: View) -> dict[str, Any]:
    """Only the parts that differ are spelled out, since comparing them is far cheaper."""
    patch: dict[str, Any] = {}
    for part in View.__struct_fields__:
        old, new = getattr(before, part, None), getattr(after, part)
        if old != new:
            spelled = to_builtins(new)
            patch[part] = merge_patch(to_builtins(old), spelled) if old and isinstance(spelled, dict) else spelled
    return patch


def merge_patch(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = dict.fromkeys(before.keys() - after.keys())
    for key, value in after.items():
        old = before.get(key)
        if value != old:
            patch[key] = merge_patch(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return patch
