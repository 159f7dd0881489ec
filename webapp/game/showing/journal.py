"""The story so far, the quests that have begun, and the secrets of each map that the hero has been to."""

from collections.abc import Iterator

from webapp.game.conditions import holds
from webapp.game.places import place
from webapp.game.turn import Situation
from webapp.game.views import JournalView, QuestView, SecretsView


def _quests(now: Situation) -> Iterator[tuple[str, QuestView]]:
    for quest_id, quest in now.content.quests.items():
        if entries := tuple(entry.text for entry in quest.entries if holds(now, entry.when)):
            yield (
                quest_id,
                QuestView(name=quest.name, entries=entries, chapter=quest.chapter, done=holds(now, quest.until)),
            )


def _secrets(now: Situation) -> Iterator[tuple[str, SecretsView]]:
    visited = now.state.visited
    for map_id, area in now.content.maps.items():
        if place(map_id, area.entry) in visited:
            secrets = {place(map_id, name): node for name, node in area.nodes.items() if node.kind == "secret"}
            found = tuple(node.name for key, node in secrets.items() if key in visited)
            if secrets:
                yield map_id, SecretsView(name=area.name, found=found, total=len(secrets))


def journal_view(now: Situation) -> JournalView:
    return JournalView(quests=dict(_quests(now)), secrets=dict(_secrets(now)))
