"""The story so far, the quests that have begun, and the secrets of each map that the hero has been to."""

from collections.abc import Iterator

from webapp.game.content import Content
from webapp.game.content_cache import remembered
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation
from webapp.game.views.types import JournalView, QuestView, SecretsView
from webapp.game.world.maps import place


def _quests(now: Situation) -> Iterator[tuple[str, QuestView]]:
    for quest_id, quest in now.content.quests.items():
        if entries := tuple(entry.text for entry in quest.entries if holds(now, entry.when)):
            yield (
                quest_id,
                QuestView(name=quest.name, entries=entries, chapter=quest.chapter, done=holds(now, quest.until)),
            )


@remembered
def _hiding_places(content: Content) -> dict[str, dict[str, str]]:
    """For each map that has secrets, their names by place."""
    every = {
        map_id: {place(map_id, name): node.name for name, node in area.nodes.items() if node.kind == "secret"}
        for map_id, area in content.maps.items()
    }
    return {map_id: secrets for map_id, secrets in every.items() if secrets}


def _secrets(now: Situation) -> Iterator[tuple[str, SecretsView]]:
    visited = now.state.visited
    for map_id, secrets in _hiding_places(now.content).items():
        if place(map_id, (area := now.content.maps[map_id]).entry) in visited:
            found = tuple(name for key, name in secrets.items() if key in visited)
            yield map_id, SecretsView(name=area.name, found=found, total=len(secrets))


def journal_view(now: Situation) -> JournalView:
    return JournalView(quests=dict(_quests(now)), secrets=dict(_secrets(now)))
