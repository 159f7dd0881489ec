"""Finds what is written for the Wilds but would do nothing, or would mislead."""

from collections.abc import Iterator

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding
from webapp.catalog.review.hints import HONEST
from webapp.catalog.review.loops import written_at
from webapp.game.story.calls import with_called
from webapp.game.story.script import Do


def weak_rules(catalog: Catalog) -> Iterator[Finding]:
    for index, rule in enumerate(catalog.content.wilds.rules if catalog.content.wilds else ()):
        if rule.strength < HONEST:
            advice = f'raise "strength" to {HONEST} or more'
            yield "wilds.json", ("rules", index), f"this rule decides only {rule.strength}% of rounds; {advice}"


def idle_parts(catalog: Catalog) -> Iterator[Finding]:
    content = catalog.content
    for kind, names in () if content.wilds else (("kit", content.kits), ("relic", content.relics)):
        for name in names:
            yield catalog.source_of(kind, name).file, (), f"the {kind} {name!r} is unused, since there is no wilds.json"

    events = with_called(content, content.wilds.events if content.wilds else ())
    for name in content.scenes.keys() - events:
        for index, step in enumerate(content.scenes[name].steps):
            if isinstance(step, Do) and step.actions.needs_run:
                advice = 'list the scene in the "events" of wilds.json'
                yield *written_at(catalog, name, index), f"this acts only on a run in the Wilds; {advice}"
