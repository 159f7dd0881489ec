"""A table game as a kind of match."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from msgspec import convert, json, to_builtins

from webapp.game.matches.rules import MatchResult
from webapp.game.tavern.bots import AnyRules
from webapp.game.tavern.config import TableConfig
from webapp.game.tavern.registry import table_games
from webapp.game.tavern.table_game import Cue
from webapp.play.command_service import CommandService
from webapp.play.matches.kind import MatchKind
from webapp.play.tavern import seating
from webapp.play.tavern.prizes import award_prizes
from webapp.play.tavern.seating import LockedTable


class TableKind(MatchKind[Any, Any, Any]):
    def __init__(self, name: str, service: CommandService) -> None:
        self.name, self.game, self._service = name, table_games()[name], service
        self.state_type = self.game.state
        self.move_type = reduce(or_, self.game.moves)
        self.event_type = reduce(or_, (*self.game.events, Cue))

    def rules(self, terms: bytes) -> AnyRules:
        return _rules(self.name, terms)

    def leave(self, locked: LockedTable, seat: int) -> None:
        seating.give_up_seat(locked, seat)

    def finish(self, locked: LockedTable, result: MatchResult) -> None:
        content = self._service.live_content.catalog.content
        award_prizes(locked, content, self.name, result.winners, draft=self._service.draft)

    def on_silence(self, locked: LockedTable, now: float) -> None:
        seating.cover_for_the_gone(locked, now)

    def on_timeout(self, locked: LockedTable, late: Sequence[int]) -> None:
        seating.count_missed_turn(locked, late)


def terms_of(table: TableConfig) -> bytes:
    strategies = {who: regular.strategy for who, regular in table.regulars.items()}
    return json.encode(to_builtins(seating.TableTerms(table.seconds, strategies)) | {"rules": table.rules})


@lru_cache(maxsize=32)
def _rules(name: str, terms: bytes) -> AnyRules:
    game = table_games()[name]
    return game.rules(convert(json.decode(terms)["rules"], game.config, str_keys=True))
