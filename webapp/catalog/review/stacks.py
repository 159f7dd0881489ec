"""Finds several pieces given, taken or asked for of an item that does not stack."""

from collections.abc import Iterator

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding


def several_of_one(catalog: Catalog) -> Iterator[Finding]:
    for mention in catalog.mentions:
        if mention.kind == "item" and mention.where[-2:-1] in (("has",), ("give",), ("take",)) and mention.is_key:
            item, amount = catalog.content.items.get(mention.id), catalog.sources[mention.file].at(mention.where)
            if item and not item.stacks and _means_several(amount):
                advice = f'add "stacks": true to {catalog.source_of("item", mention.id).file}'
                yield mention.file, mention.where, f"the bag holds only one {mention.id!r}; {advice}"


def _means_several(amount: int | dict[str, int]) -> bool:
    comparison = amount if isinstance(amount, dict) else {"at_least": amount}
    return any(number + (key == "over") > 1 for key, number in comparison.items() if key != "note")
