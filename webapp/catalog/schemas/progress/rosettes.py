"""rosettes/*.json"""

from typing import Any

from marshmallow import ValidationError, validates_schema

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    IdReference,
    Keyword,
    OneOrMany,
    Record,
    Shorthand,
    WholeNumber,
    colour,
    words,
)
from webapp.catalog.schemas.script import condition
from webapp.game.rosettes.definitions import DEEDS, Bounds, Rosette
from webapp.game.rosettes.totals import RECORD_TOTALS, SAVE_TOTALS
from webapp.game.story.script import ALWAYS
from webapp.game.tavern.registry import tavern_totals

_FACTS = tuple(dict.fromkeys(fact for facts in DEEDS.values() for fact in facts))
_RECORDED = (*RECORD_TOTALS, *tavern_totals())
_FOR_DEEDS = {"facts": "with", "against": "against", "times": "times"}


class BoundsSchema(Record):
    builds = Bounds
    least = doc(WholeNumber(), "The fact is at least this. Yes is 1, and no is 0.")
    most = doc(WholeNumber(), "The fact is at most this.")

    @validates_schema
    def check_order(self, data: dict[str, int], **_: Any) -> None:
        if data.get("least", 0) > data.get("most", data.get("least", 0)):
            raise ValidationError('must not be below "least"', "most")
        if not data.get("least") and "most" not in data:
            raise ValidationError('every number is at least 0; for none at all, write {"most": 0}')


class RosetteSchema(Record):
    builds = Rosette
    name = doc(words(required=True), "Its name in the cabinet.")
    about = doc(words(required=True), "How to earn it.")
    says = doc(words(), "A remark that the cabinet adds once it is earned.")
    art = doc(IdReference("gear", required=True), "The emblem in its middle, in art/gear.")
    colour = doc(colour(), "The colour of its ribbon.")
    order = doc(WholeNumber(), "Its place in the cabinet, from the lowest up.")
    when = doc(condition(data_key="if"), "It is earned only while this holds.")
    totals = doc(
        Dictionary(Keyword("total", (*SAVE_TOTALS, *_RECORDED)), WholeNumber(1), data_key="total"),
        "Each of these totals has reached its number.",
    )
    deed = doc(Keyword("deed", tuple(DEEDS), data_key="on"), "The deed that earns it.")
    facts = doc(
        Dictionary(Keyword("fact", _FACTS), Shorthand(BoundsSchema, "least"), data_key="with"),
        "What must be true of the deed.",
    )
    against = doc(OneOrMany(IdReference("enemy")), "The deed is done against one of these enemies.")
    times = doc(WholeNumber(1), "How often the deed must be done.")

    @validates_schema
    def check_earnable(self, data: dict[str, Any], **_: Any) -> None:
        deed, totals, is_conditional = data.get("deed"), data.get("totals", {}), data.get("when", ALWAYS) != ALWAYS
        if not deed and (stray := next((key for name, key in _FOR_DEEDS.items() if name in data), None)):
            raise ValidationError('this describes a deed, so it needs "on"', stray)
        if not (deed or totals or is_conditional):
            raise ValidationError('nothing earns this rosette; give it "if", "total" or "on"')
        if deed and (strays := [fact for fact in data.get("facts", {}) if fact not in DEEDS[deed]]):
            raise ValidationError(f"{deed!r} has no fact {strays[0]!r}", "with")
        recorded = [name for name in totals if name in _RECORDED]
        if recorded and (deed or is_conditional or len(recorded) < len(totals)):
            raise ValidationError(
                "riddles and table games are outside the save, so their totals must stand alone", "total"
            )
