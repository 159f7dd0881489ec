"""Applies players' commands to the lobby."""

from secrets import token_urlsafe
from typing import assert_never

from webapp.game.content import Content
from webapp.game.state import State
from webapp.game.turn import require
from webapp.play.duels import messages, offers
from webapp.play.duels.challenges import move_to
from webapp.play.duels.endings import dismiss, note_ending
from webapp.play.duels.messages import LobbyCommand
from webapp.play.duels.transaction import DuelCommandError, DuelTransaction, may_search
from webapp.play.hooks import AppliedCommand
from webapp.play.ranked_games import listed_name, may_be_ranked
from webapp.store.duels.lobby import ChallengeLink, Duellist
from webapp.store.players.saves import GameRef


def apply_command(txn: DuelTransaction, ref: GameRef, state: State, command: LobbyCommand) -> None:
    """Applies one command. Raises `DuelCommandError` or `RefusalError`."""
    duellist = _duellist_for(txn, ref, state, command)
    match command:
        case messages.Search(on):
            _set_searching(txn, duellist, state, on)
        case messages.Reply(offer_id, accept):
            if duellist.offer != offer_id or (offer := txn.lobby.offer(offer_id)) is None:
                raise DuelCommandError("not-now")
            offers.accept(txn, offer, duellist) if accept else offers.decline(txn, offer, duellist.player)
        case messages.Dismiss():
            dismiss(txn, duellist)
        case messages.Spar():
            require(duellist.searching and txn.now >= duellist.since + txn.config.timers.spar, "not-now")
            require(not duellist.fighting, "not-now")
            _free_for_own_duel(txn, duellist)
            offers.spar(txn, duellist)
        case messages.Challenge():
            link = txn.lobby.link(duellist)
            code = link.code if link.ends > txn.now else token_urlsafe(9)
            txn.lobby.set_link(duellist, ChallengeLink(code, txn.now + txn.config.timers.link, ref.game))
        case messages.Join(code):
            host = txn.maker_of(code, duellist.player)
            _free_for_own_duel(txn, duellist)
            duellist.awaits = host.player
        case messages.Cancel():
            duellist.awaits = None
        case _:
            assert_never(command)


def sync_duellist(txn: DuelTransaction, duellist: Duellist, ref: GameRef, state: State) -> None:
    """Updates a duellist's row from their game and their duel. Entering a fight declines an open offer."""
    note_ending(txn, duellist)
    walked_in = state.fight is not None and not duellist.fighting
    if duellist.fighting and state.fight is None:
        duellist.freed = txn.now
    duellist.hero, duellist.fighting = state.hero, state.fight is not None
    duellist.ranked = may_be_ranked(ref, state)
    duellist.searching &= may_search(txn.catalog.content, state)
    if (ranking := txn.lobby.ranking(duellist)).mu is None or duellist.ranked:
        content = txn.catalog.in_language(ref.language).content
        txn.lobby.list_name(duellist, listed_name(ranking, state.hero.name, content))
    if walked_in:
        offers.decline_open_offer(txn, duellist)


def changes_duellist(applied: AppliedCommand) -> bool:
    """Whether a game command changed anything that `sync_duellist` copies. Most do not."""
    return _synced_fields(applied.content, applied.before) != _synced_fields(applied.content, applied.after)


def _synced_fields(content: Content, state: State) -> tuple[object, ...]:
    hero = state.hero
    marks = state.fight is None, state.loaded, state.drafted, may_search(content, state)
    return marks, hero.name, hero.xp, hero.worn, hero.dyes


def _duellist_for(txn: DuelTransaction, ref: GameRef, state: State, command: LobbyCommand) -> Duellist:
    """Finds the player's row. Only a search, a challenge or a join creates it, or moves it from another game."""
    duellist = txn.lobby.duellist(ref.player)
    if duellist is None or duellist.game != ref.game:
        require(command == messages.Search(True) or isinstance(command, messages.Challenge | messages.Join), "not-now")
        duellist = duellist or txn.lobby.enrol(Duellist(ref.player, ref.game, state.hero))
        note_ending(txn, duellist)
        if duellist.offer or duellist.duelling:
            raise DuelCommandError("busy")
        move_to(txn, duellist, ref)
        duellist.awaits = None
    sync_duellist(txn, duellist, ref, state)
    return duellist


def _set_searching(txn: DuelTransaction, duellist: Duellist, state: State, on: bool) -> None:
    if on and not duellist.searching:
        require(may_search(txn.catalog.content, state), "not-now")
        dismiss(txn, duellist)
        duellist.since = duellist.freed = txn.now
    if not on:
        offers.decline_open_offer(txn, duellist)
    duellist.searching = on


def _free_for_own_duel(txn: DuelTransaction, duellist: Duellist) -> None:
    """Declines a stranger's offer, since a duel that the player chose comes first."""
    offer = txn.lobby.offer(duellist.offer)
    if duellist.duelling or (offer and offer.kind == "challenge"):
        raise DuelCommandError("busy")
    offers.decline_open_offer(txn, duellist)
    dismiss(txn, duellist)
    duellist.awaits = None
