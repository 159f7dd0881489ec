"""Finds steps that cannot be played in the middle of a fight, and attacks that a phase disarms by leaving them out."""

from collections.abc import Iterator

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding
from webapp.game.combat.attacks import ATTACKS
from webapp.game.story.calls import with_called
from webapp.game.story.script import StartFight, Travel


def misplaced_steps(catalog: Catalog) -> Iterator[Finding]:
    content = catalog.content
    for name, enemy in content.enemies.items():
        for phase, stance in enumerate(enemy.stances):
            for scene in with_called(content, [stance.scene]):
                if any(isinstance(step, StartFight | Travel) for step in content.scenes[scene].steps):
                    message = f'{scene!r} is played during a fight, so it cannot have a "fight" or "travel" step'
                    yield catalog.source_of("enemy", name).file, ("phases", phase - 1, "scene"), message


def dropped_powers(catalog: Catalog) -> Iterator[Finding]:
    for name, enemy in catalog.content.enemies.items():
        source = catalog.source_of("enemy", name)
        for index, written in enumerate(source.meaning.get("phases", ())):
            used = (each for each in ATTACKS if enemy.stances[0].power[each] and enemy.stances[index + 1].weights[each])
            if dropped := [attack for attack in used if attack not in written.get("power", ATTACKS)]:
                message = f"a phase replaces all three powers, so {' and '.join(dropped)} would do no damage"
                yield source.file, ("phases", index, "power"), f"{message}; give each a number, even if it is 0"
