"""JSON Merge Patch (RFC 7386), so that an answer carries only what changed in the view."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from webapp.game.views.types import BagView, View


def view_patch(before: View | None, after: View) -> dict[str, Any]:
    """The patch between two views. Only parts that differ are converted to JSON data, since comparing is cheaper."""
    patch: dict[str, Any] = {}
    for part in View.__struct_fields__:
        old, new = getattr(before, part, None), getattr(after, part)
        if old == new:
            continue
        if isinstance(old, BagView) and isinstance(new, BagView):
            old, new = _without_shared(old, new), _without_shared(new, old)
        data = to_builtins(new)
        patch[part] = merge_patch(to_builtins(old), data) if old and isinstance(data, dict) else data
    return patch


def _without_shared(bag: BagView, other: BagView) -> BagView:
    """Leaves out what both bags hold, which is nearly all of some 30 KB."""
    return replace(
        bag,
        items={} if bag.items == other.items else bag.items,
        bestiary={enemy: page for enemy, page in bag.bestiary.items() if page is not other.bestiary.get(enemy)},
        silhouettes={} if bag.silhouettes == other.silhouettes else bag.silhouettes,
        journal=None if bag.journal == other.journal else bag.journal,
    )


def merge_patch(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = dict.fromkeys(before.keys() - after.keys())
    for key, value in after.items():
        old = before.get(key)
        if value != old:
            patch[key] = merge_patch(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return patch
