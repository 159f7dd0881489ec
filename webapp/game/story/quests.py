"""The journal's quests. They are conditions on the save and add no state, so they suit a save of any age."""

from msgspec import Struct

from webapp.game.story.script import ALWAYS, Condition


class QuestEntry(Struct, frozen=True):
    text: str
    when: Condition = ALWAYS


class Quest(Struct, frozen=True):
    name: str
    entries: tuple[QuestEntry, ...]
    until: Condition
    chapter: int = 0  # its place in the story; 0 for a side quest
