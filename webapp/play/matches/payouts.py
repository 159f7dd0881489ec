"""Pays prizes into saves, each exactly once."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from webapp.game.engine import copy_of
from webapp.game.turn import RefusalError, Turn
from webapp.play.command_service import CommandService
from webapp.play.matches.kind import MatchKind
from webapp.store.db.database import for_reading
from webapp.store.matches.feed import announce
from webapp.store.matches.prizes import AlreadyPaidError, Prize, owed, remove_prize
from webapp.store.players.saves import GameRef

log = logging.getLogger(__name__)


def pay_prizes(service: CommandService, kinds: Mapping[str, MatchKind[Any, Any, Any]], worker: str) -> list[Prize]:
    """Pays what is owed, and returns what it paid. A prize whose save is unreadable or has just changed stays owed."""
    with for_reading(service.saves.engine) as connection:
        unpaid = owed(connection, draft=service.draft, kinds=list(kinds))
    paid = []
    for prize in unpaid:
        try:
            if _pay(service, kinds[prize.kind], prize, worker):
                paid.append(prize)
        except AlreadyPaidError:
            pass
        except Exception:  # which must not keep the others waiting
            log.exception("The prize of the match %s could not be paid", prize.source)
    return paid


def _pay(service: CommandService, kind: MatchKind[Any, Any, Any], prize: Prize, worker: str) -> bool:
    ref = GameRef.of(prize.player, prize.game)
    try:
        save, state = service.load(ref)
    except RefusalError:  # a copy that was never played, of a link that has gone
        with service.saves.engine.begin() as connection:
            remove_prize(connection, prize)
        return False
    if save.unreadable:
        return False
    turn = Turn(service.live_content.catalog.content, copy_of(state))
    kind.pay(turn, prize)
    service.mark_if_drafted(turn.state)
    return service.saves.commit(ref, save, turn.state, partial(_mark_paid, prize, worker, service.draft))


def _mark_paid(prize: Prize, worker: str, draft: bool, connection: Connection) -> None:
    remove_prize(connection, prize)
    announce(connection, [prize.player], draft=draft, worker=worker, paid=prize.game)
