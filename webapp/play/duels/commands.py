"""Applies players' duel commands to the duel rows."""

from secrets import token_urlsafe
from typing import assert_never

from webapp.game.content import Content
from webapp.game.duels.duel import Duel, Verdict, pick
from webapp.game.state import State
from webapp.game.turn import require
from webapp.play.duels import messages, offers
from webapp.play.duels.challenges import move_to
from webapp.play.duels.endings import dismiss, finish_duel
from webapp.play.duels.messages import DuelCommand
from webapp.play.duels.transaction import DuelCommandError, DuelTransaction, may_search
from webapp.play.ranked_games import may_be_ranked, update_listed_name
from webapp.store.duels.duel_rows import Duellist
from webapp.store.players.saves import GameRef


def apply_command(txn: DuelTransaction, ref: GameRef, state: State, command: DuelCommand) -> None:
    """Applies one command. Raises `DuelCommandError` or `RefusalError`."""
    duellist = _duellist_for(txn, ref, state, command)
    match command:
        case messages.Search(on):
            _set_searching(txn, duellist, state, on)
        case messages.Reply(offer_id, accept):
            offer = _current_duel(txn, duellist, offer_id, offered=True)
            offers.accept(txn, offer, duellist) if accept else offers.decline(txn, offer, duellist.player)
        case messages.DuelPick(duel_id, round_number, attack):
            duel = _current_duel(txn, duellist, duel_id)
            pick(duel, duel.index(duellist.player), round_number, attack, txn.now)
            finish_duel(txn, duel, duel.verdict)
        case messages.Forfeit(duel_id):
            duel = _current_duel(txn, duellist, duel_id)
            finish_duel(txn, duel, Verdict("ran", duel.index(duellist.player)))
        case messages.Emote(duel_id, index):
            _emote(txn, duellist, duel_id, index)
        case messages.Dismiss():
            dismiss(txn, duellist)
        case messages.Spar():
            require(duellist.searching and txn.now >= duellist.since + txn.config.timers.spar, "not-now")
            require(not duellist.fighting, "not-now")
            _free_for_own_duel(txn, duellist)
            offers.spar(txn, duellist)
        case messages.Challenge():
            if duellist.code_ends <= txn.now:
                duellist.code = token_urlsafe(9)
            duellist.code_ends, duellist.code_game = txn.now + txn.config.timers.link, ref.game
        case messages.Join(code):
            host = txn.maker_of(code, duellist.player)
            _free_for_own_duel(txn, duellist)
            duellist.awaits = host.player
        case messages.Cancel():
            duellist.awaits = None
        case messages.Peek():
            pass  # it changes nothing, and the coordinator answers it
        case _:
            assert_never(command)


def sync_duellist(txn: DuelTransaction, duellist: Duellist, ref: GameRef, state: State) -> None:
    """Updates a duellist's row from their game. Entering a fight declines an open offer."""
    walked_in = state.fight is not None and not duellist.fighting
    if duellist.fighting and state.fight is None:
        duellist.freed = txn.now
    duellist.hero, duellist.fighting = state.hero, state.fight is not None
    duellist.ranked = may_be_ranked(ref, state)
    duellist.searching &= may_search(txn.catalog.content, state)
    if duellist.mu is None or duellist.ranked:
        update_listed_name(duellist, state.hero.name, txn.catalog.in_language(ref.language).content)
    if walked_in and (offer := txn.active_duel(duellist)) and offer.offered:
        offers.decline(txn, offer, duellist.player)


def synced_fields(content: Content, state: State) -> tuple[object, ...]:
    """The parts of a game that `sync_duellist` copies. Most commands change none."""
    hero = state.hero
    marks = state.fight is None, state.loaded, state.drafted, may_search(content, state)
    return marks, hero.name, hero.xp, hero.worn, hero.dyes


def _duellist_for(txn: DuelTransaction, ref: GameRef, state: State, command: DuelCommand) -> Duellist:
    """Finds the player's row. Only a search, a challenge or a join creates it, or moves it from another game."""
    duellist = txn.rows.duellist(ref.player)
    if duellist is None or duellist.game != ref.game:
        require(command == messages.Search(True) or isinstance(command, messages.Challenge | messages.Join), "not-now")
        if duellist is None:
            txn.rows.add(duellist := Duellist(ref.player, ref.game, state.hero))
        elif txn.active_duel(duellist):
            raise DuelCommandError("busy")
        move_to(txn, duellist, ref)
        duellist.awaits = None
    sync_duellist(txn, duellist, ref, state)
    duellist.heard = txn.now
    return duellist


def _set_searching(txn: DuelTransaction, duellist: Duellist, state: State, on: bool) -> None:
    if on and not duellist.searching:
        require(may_search(txn.catalog.content, state), "not-now")
        dismiss(txn, duellist)
        duellist.since = duellist.freed = txn.now
    if not on and (offer := txn.active_duel(duellist)) and offer.offered:
        offers.decline(txn, offer, duellist.player)
    duellist.searching = on


def _current_duel(txn: DuelTransaction, duellist: Duellist, duel_id: str, *, offered: bool = False) -> Duel:
    duel = txn.active_duel(duellist)
    if duel is None or duel.id != duel_id or duel.offered != offered:
        raise DuelCommandError("not-now")
    return duel


def _emote(txn: DuelTransaction, duellist: Duellist, duel_id: str, index: int) -> None:
    """Shows an emote to the rival, even after the verdict."""
    duel = txn.rows.duel(duellist.duel)
    if duel is None or duel.id != duel_id or duel.offered or not 0 <= index < len(duel.rules.emotes):
        raise DuelCommandError("not-now")
    side = duel.sides[duel.index(duellist.player)]
    side.emote, side.emotes = duel.rules.emotes[index], side.emotes + 1


def _free_for_own_duel(txn: DuelTransaction, duellist: Duellist) -> None:
    """Declines a stranger's offer, since a duel that the player chose comes first."""
    if duel := txn.active_duel(duellist):
        if duel.under_way or duel.kind == "challenge":
            raise DuelCommandError("busy")
        offers.decline(txn, duel, duellist.player)
    dismiss(txn, duellist)
    duellist.awaits = None
