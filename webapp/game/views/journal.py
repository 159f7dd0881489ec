"""The view of the journal: the quests that have begun, and the secrets of each map that the hero has been to."""

from collections.abc import Iterator

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.state import State
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation
from webapp.game.views.types import JournalView, QuestView, SecretsView
from webapp.game.world.maps import place

_UNREAD = ("dice", "node", "came_from", "quiet", "prompted", "reached", "stage", "stack")


def journal_view(now: Situation) -> JournalView | None:
    return JournalView(quests=dict(_quests(now)), secrets=dict(_secrets(now))) if now.content.quests else None


def may_change_journal(before: State, after: State) -> bool:
    """False if the states differ only in what no condition reads. A field that is new to `State` counts as read."""
    unread = {name: getattr(before, name) for name in _UNREAD}
    if replace(after, **unread, bestiary=before.bestiary, habits=before.habits) != before:
        return True
    # Every round changes these two, but seldom in a way that a condition can ask about.
    if before.habits != after.habits and before.habits.strongest() != after.habits.strongest():
        return True
    return before.bestiary != after.bestiary and _wins(before) != _wins(after)


def _wins(state: State) -> dict[str, int]:
    return {enemy: known.beaten for enemy, known in state.bestiary.items() if known.beaten}


def _quests(now: Situation) -> Iterator[tuple[str, QuestView]]:
    for order, (quest_id, quest) in enumerate(now.content.quests.items()):
        if entries := tuple(entry.text for entry in quest.entries if holds(now, entry.when)):
            done = holds(now, quest.until)
            yield quest_id, QuestView(name=quest.name, entries=entries, chapter=quest.chapter, done=done, order=order)


@cached_per_content
def _secret_places(content: Content) -> dict[str, dict[str, str]]:
    """For each map that has secrets, their names by place."""
    every = {
        map_id: {place(map_id, name): node.name for name, node in area.nodes.items() if node.kind == "secret"}
        for map_id, area in content.maps.items()
    }
    return {map_id: secrets for map_id, secrets in every.items() if secrets}


def _secrets(now: Situation) -> Iterator[tuple[str, SecretsView]]:
    visited = now.state.visited
    for order, (map_id, secrets) in enumerate(_secret_places(now.content).items()):
        if place(map_id, (area := now.content.maps[map_id]).entry) in visited:
            found = tuple(name for key, name in secrets.items() if key in visited)
            yield map_id, SecretsView(name=area.name, found=found, total=len(secrets), order=order)
