"""Finds quirks that are kept too seldom for their hints to be true."""

from collections.abc import Iterator

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding, Where
from webapp.game.combat.enemies import Stance

HONEST = 85  # the percentage of rounds in which what the game says of an enemy should hold


def weak_hints(catalog: Catalog) -> Iterator[Finding]:
    for name, enemy in catalog.content.enemies.items():
        source = catalog.source_of("enemy", name)
        for index, stance in enumerate(enemy.stances):
            where: Where = ("phases", index - 1) if index else ()
            written = source.meaning["phases"][index - 1] if index else source.meaning
            # A phase that inherits a weakness is not warned about again.
            if (key := next((key for key in ("quirk", "adapts") if key in written), None)) and (fault := _weak(stance)):
                yield source.file, (*where, key), fault


def _weak(stance: Stance) -> str | None:
    if not stance.quirk or (kept := stance.quirk.strength * (100 - stance.adapts) // 100) >= HONEST:
        return None
    advice = [f'raise "strength" to {HONEST} or more'] if stance.quirk.strength < HONEST else []
    advice += ['use "spots" in place of "adapts"'] if stance.adapts else []
    return f"the hint's quirk decides only {kept}% of rounds, so the hint misleads; {', and '.join(advice)}"
