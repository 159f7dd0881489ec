"""tavern.json and tavern/*.json"""

from collections.abc import Callable
from functools import cache
from typing import Any

from marshmallow import ValidationError, fields
from msgspec.structs import replace

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    IdReference,
    Many,
    Number,
    OneOrMany,
    Record,
    WholeNumber,
    check_id,
    filled,
    unknown,
    words,
)
from webapp.catalog.schemas.modes.table_rules import errors_at, load_rules
from webapp.game.tavern.config import (
    USUAL_CUES,
    HelpPage,
    ItemPrize,
    Prizes,
    Regular,
    RegularAtTable,
    TableConfig,
    TavernConfig,
)
from webapp.game.tavern.registry import table_games
from webapp.game.tavern.table_game import TableGame


def _sounds() -> Dictionary:
    return doc(Dictionary(words(), IdReference("sound")), "Which sound is heard, by the name that the table asks for.")


class RegularSchema(Record):
    builds = Regular
    about = doc(words(required=True), "Their temperament, in a few words.")


class TavernSchema(Record):
    builds = TavernConfig
    name = doc(words(required=True), "The room's name.")
    stage = doc(IdReference("stage", required=True), "The room's picture.")
    tune = doc(IdReference("tune", required=True), "Heard in it.")
    regulars = doc(
        Dictionary(IdReference("character"), fields.Nested(RegularSchema), required=True),
        "The characters who fill empty seats.",
    )
    guests = doc(Many(words()), "By seat, what a player is called until they have a name.")
    phrases = doc(Dictionary(words(), words()), "What anyone at a table can say with a tap, by id.")
    sounds = _sounds()


class HelpPageSchema(Record):
    builds = HelpPage
    title = doc(words(required=True), "Its heading.")
    text = doc(words(required=True), "Some of the rules.")
    picture = doc(words(), "A picture in the game's folder of art/tavern.")


class RegularAtTableSchema(Record):
    builds = RegularAtTable
    strategy = doc(words(required=True), "Which of the game's bots plays for them.")
    lines = doc(Dictionary(words(), OneOrMany(words(), validate=filled())), "What they may say, by cue.")


class ItemPrizeSchema(Record):
    builds = ItemPrize
    wins = doc(WholeNumber(1, required=True), "The wins against regulars that earn it.")
    item = doc(IdReference("item", required=True), "What is given.")


class PrizesSchema(Record):
    builds = Prizes
    coins = doc(Many(WholeNumber()), "Coins for the first win, the second, and so on. Later wins pay none.")
    items = doc(Many(fields.Nested(ItemPrizeSchema)), "Items that wins earn.")


class TableSchema(Record):
    """What every table game's file has. `table_loader` checks the rest."""

    builds = TableConfig
    name = doc(words(required=True), "The game's name.")
    blurb = doc(words(required=True), "The game, in a sentence.")
    order = doc(WholeNumber(), "Its place in the room, from the lowest up.")
    seconds = doc(Number(1, 3600), "For a turn among friends. Alone with the regulars there is no timer.")
    rules = doc(fields.Raw(required=True), "The game's numbers.")
    regulars = doc(
        Dictionary(IdReference("character"), fields.Nested(RegularAtTableSchema), required=True),
        "How each regular plays it. They take empty seats in this order.",
    )
    texts = doc(Dictionary(words(), words(), data_key="words", attribute="words"), "Every text on the table, by key.")
    help = doc(Many(fields.Nested(HelpPageSchema)), "The sheet of rules.")
    lessons = doc(Dictionary(words(), words()), "What is taught during a player's first game, by id.")
    sounds = _sounds()
    prizes = doc(fields.Nested(PrizesSchema), "For beating the regulars.")


TABLE_SCHEMA = TableSchema()


@cache
def table_loader(name: str) -> Callable[[Any], TableConfig]:
    """Returns the function that loads the file of the table game with this id."""

    def load(written: Any) -> TableConfig:
        if not (game := table_games().get(name)):
            raise ValidationError(f"{unknown('table game', name, table_games())} (one of {', '.join(table_games())})")
        table: TableConfig = TABLE_SCHEMA.load(written)
        _check_regulars(table, game)
        for index, page in enumerate(table.help):
            if page.picture:
                try:
                    check_id("piece", f"{name}/{page.picture}")
                except ValidationError as error:
                    raise errors_at(("help", index, "picture"), error.messages) from error
        return replace(table, rules=load_rules(table.rules, game.config))

    return load


def _check_regulars(table: TableConfig, game: TableGame) -> None:
    if len(table.regulars) < game.seats - 1:
        raise errors_at(("regulars",), f"needs at least {game.seats - 1}, to fill the empty seats")
    cues = (*USUAL_CUES, *game.cues)
    for name, regular in table.regulars.items():
        if regular.strategy not in game.strategies:
            raise errors_at(("regulars", name, "strategy"), _not_among("strategy", regular.strategy, game.strategies))
        for cue in regular.lines:
            if cue not in cues:
                raise errors_at(("regulars", name, "lines", cue), _not_among("cue", cue, cues))


def _not_among(kind: str, word: str, known: tuple[str, ...]) -> str:
    return f"{unknown(kind, word, known)} (one of {', '.join(known)})"
