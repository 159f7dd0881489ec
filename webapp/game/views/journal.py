"""The view of the journal: the quests that have begun, and the secrets of each map that the hero has been to."""

from collections.abc import Iterator

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.state import State
from webapp.game.story.conditions import fields_read, holds
from webapp.game.turn import Situation
from webapp.game.views.types import JournalView, QuestView, SecretsView
from webapp.game.world.maps import place


def journal_view(now: Situation) -> JournalView | None:
    return JournalView(quests=dict(_quests(now)), secrets=dict(_secrets(now))) if now.content.quests else None


def updated_journal_view(now: Situation, before: State, journal: JournalView | None) -> JournalView | None:
    """Equals `journal_view(now)`, given the journal of an earlier state under the same content."""
    if journal is None:
        return None
    if any(_differs(field, before, now.state) for field in _fields_read(now.content)):
        journal = replace(journal, quests=dict(_quests(now)))
    return replace(journal, secrets=dict(_secrets(now))) if _differs("visited", before, now.state) else journal


@cached_per_content
def _fields_read(content: Content) -> set[str]:
    conditions = (when for quest in content.quests.values() for when in (quest.until, *(e.when for e in quest.entries)))
    return {field for condition in conditions for field in fields_read(condition)}


def _differs(field: str, before: State, after: State) -> bool:
    if (old := getattr(before, field)) is (new := getattr(after, field)):
        return False
    if field == "bestiary" and old != new:  # which every round changes, though conditions read only its wins
        old, new = ({enemy: known.beaten for enemy, known in each.items() if known.beaten} for each in (old, new))
    return bool(old != new)


def _quests(now: Situation) -> Iterator[tuple[str, QuestView]]:
    if now.state.run:  # the story's conditions are about the story's coins
        now = Situation(now.content, replace(now.state, run=None))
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
