"""Finds steps that cannot be played in the middle of a fight."""

from collections.abc import Iterator

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding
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
