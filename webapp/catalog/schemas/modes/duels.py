"""duels.json"""

from marshmallow import fields

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import IdReference, Keyword, Many, Number, Record, WholeNumber, filled
from webapp.catalog.schemas.script import condition
from webapp.game.duels.config import DuelConfig, DuelTimers, Greeting, Scale, Trophy

MONTH = 30 * 86_400


class TimersSchema(Record):
    builds = DuelTimers
    offer = doc(Number(1, 600), "To answer an offer in.")
    pick = doc(Number(1, 600), "To pick in.")
    perform = doc(Number(0, 10), "Added to each round, while the last is performed.")
    beat = doc(Number(0.25, 60), "Between a duellist's heartbeats. Keep it well under `together`.")
    silence = doc(Number(1, 600), "Without a heartbeat, after which a duellist has left.")
    together = doc(Number(0, 600), "If both leave within this of each other, the duel counts for nobody.")
    rematch = doc(Number(0, MONTH), "Until two who have fought are paired again, if anybody else is searching.")
    reoffer = doc(Number(0, MONTH), "Until an offer that came to nothing is made again.")
    spar = doc(Number(0, MONTH), "Of searching, until a sparring partner is offered.")
    link = doc(Number(1, MONTH), "For which a challenge link works.")
    repeats = doc(Number(0, MONTH), "For which a win lowers the pay for beating the same rival.")


class ScaleSchema(Record):
    builds = Scale
    health = doc(WholeNumber(1, 99), "Each side's hearts.")
    power = doc(WholeNumber(1, 99), "The mean of each side's three powers.")
    spread = doc(WholeNumber(0, 5), "How far one power may be from that mean.")
    mitigation = doc(WholeNumber(0, 99), "The most that armour takes off a blow.")


class TrophySchema(Record):
    builds = Trophy
    wins = doc(WholeNumber(1, required=True), "The rated wins that earn it.")
    item = doc(IdReference("item", required=True), "What is given.")


class DuelsSchema(Record):
    builds = DuelConfig
    opens = doc(condition(), "The switch shows once this holds.")
    stage = doc(IdReference("stage"), "Where duels are fought. By default, the world map's stage.")
    tune = doc(IdReference("tune"), "Heard in duels. By default, the world map's tune.")
    banner = doc(IdReference("gear"), "Carried while searching.")
    partner = doc(IdReference("actor"), "Whom the sparring bot looks like. By default, the player.")
    timers = doc(fields.Nested(TimersSchema), "In seconds.")
    scale = doc(fields.Nested(ScaleSchema), "How unequal heroes are evened out.")
    misses = doc(WholeNumber(1, 99), "This many missed timers in a row lose the duel.")
    pay = doc(Many(WholeNumber(), validate=filled()), "Coins for the first win over a rival, the second, and so on.")
    trophies = doc(Many(fields.Nested(TrophySchema)), "Items that are won only in duels.")
    emotes = doc(Many(Keyword("emote", Greeting)), "What duellists may say. The words are in text.json.")
