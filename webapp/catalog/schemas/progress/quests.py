"""quests/*.json"""

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import Many, Record, Shorthand, WholeNumber, filled, words
from webapp.catalog.schemas.script import condition
from webapp.game.story.quests import Quest, QuestEntry


class EntrySchema(Record):
    builds = QuestEntry
    text = doc(words(required=True), "A sentence or two in the journal.")
    when = doc(condition(data_key="if"), "It shows only while this holds.")


class QuestSchema(Record):
    builds = Quest
    name = doc(words(required=True), "Its heading in the journal.")
    chapter = doc(WholeNumber(1, 999), "Its place in the story so far. Without one, it is a side quest.")
    entries = doc(
        Many(Shorthand(EntrySchema, "text"), required=True, validate=filled()),
        "In order. The quest is in the journal once any of them shows.",
    )
    until = doc(condition(required=True), "It is open until this holds.")
