"""Makes, accepts and declines offers, and starts their duels."""

from secrets import token_urlsafe

from msgspec.structs import replace

from webapp.game.duels.duel import Side
from webapp.game.duels.matchmaking import Seeker, pair_up
from webapp.game.duels.vocabulary import DuelKind, Notice
from webapp.play.duels.kind import Duels
from webapp.play.duels.transaction import DuelTransaction
from webapp.play.matches.transaction import Transaction
from webapp.store.duels.lobby import FREE, Duellist, Offer
from webapp.store.matches.match_rows import Seat


def make_offers(txn: DuelTransaction) -> None:
    """Pairs those who have joined a challenge link with its maker, and then the searchers who are left."""
    lobby, game = txn.lobby, txn.catalog.content.game
    free = {duellist.player: duellist for duellist in lobby.duellists(FREE)}
    for guest in free.values():
        if guest.awaits and not guest.offer:
            _offer_challenge(txn, guest, lobby.duellist(guest.awaits))
    waiting = [one for one in free.values() if not (one.offer or one.awaits)]
    if len(waiting) < 2:
        return
    met = lobby.kept_apart([one.player for one in waiting], txn.now)
    seekers = [
        Seeker(one.player, game.level_at(one.hero.xp), one.freed, met[one.player, True], met[one.player, False])
        for one in waiting
    ]
    for first, second in pair_up(seekers, lobby.searching()):
        _offer(txn, _kind_for(txn, free[first], free[second]), free[first], free[second])


def accept(txn: DuelTransaction, offer: Offer, duellist: Duellist) -> None:
    offer.accepted = sorted({*offer.accepted, duellist.player})
    if len(offer.accepted) < len(offer.players):
        txn.lobby.save_offer(offer)
    else:
        first, second = txn.lobby.close_offer(offer)
        _begin(txn, offer.id, _kind_for(txn, first, second) if offer.kind == "rated" else offer.kind, first, second)


def decline(txn: DuelTransaction, offer: Offer, *decliners: str, notice: Notice | None = None) -> None:
    """Cancels an offer, and frees both players. Those who declined get `notice`."""
    for party in txn.lobby.close_offer(offer):
        txn.lobby.keep_apart(
            party.player, offer.rival_of(party.player), txn.now, txn.config.timers.reoffer, fought=False
        )
        party.freed, party.notice = txn.now, notice if party.player in decliners else "declined"


def decline_open_offer(txn: DuelTransaction, duellist: Duellist) -> None:
    if offer := txn.lobby.offer(duellist.offer):
        decline(txn, offer, duellist.player)


def lapse_offers(txn: DuelTransaction, agreed: float) -> None:
    """Declines the offers that ran out by `agreed`, which every worker has reached."""
    for offer in txn.lobby.lapsed_offers(agreed):
        decline(txn, offer, *(player for player in offer.players if player not in offer.accepted), notice="lapsed")


def spar(txn: DuelTransaction, duellist: Duellist) -> None:
    """Starts a duel against a bot with the same gear."""
    _begin(txn, token_urlsafe(9), "sparring", duellist, None)


def _offer_challenge(txn: DuelTransaction, guest: Duellist, host: Duellist | None) -> None:
    if host is None or txn.lobby.link(host).ends <= txn.now:
        guest.awaits, guest.notice = None, "expired"
        return
    if host.offer or host.duel or host.fighting or not (txn.is_present(host.game) and txn.is_present(guest.game)):
        return
    if guest.player not in txn.lobby.kept_apart([host.player], txn.now)[host.player, False]:
        _offer(txn, "challenge", host, guest, guest.player)


def _kind_for(txn: DuelTransaction, first: Duellist, second: Duellist) -> DuelKind:
    if txn.lobby.draft:
        return "draft"
    return "rated" if first.ranked and second.ranked else "unrated"


def _offer(txn: DuelTransaction, kind: DuelKind, first: Duellist, second: Duellist, *accepted: str) -> None:
    seconds = txn.config.timers.offer
    offer = Offer(token_urlsafe(9), kind, (first.player, second.player), txn.now + seconds, seconds, list(accepted))
    txn.lobby.save_offer(offer)
    for party, rival in (first, second), (second, first):
        party.offer, party.notice = offer.id, None
        party.awaits = None if party.awaits == rival.player else party.awaits


def _begin(txn: DuelTransaction, duel_id: str, kind: DuelKind, first: Duellist, second: Duellist | None) -> None:
    """Starts a duel. Without a second duellist, a bot takes that seat."""
    lobby, parties = txn.lobby, (first, second)
    seats = [Seat(one.player, one.game, txn.name_of(one)) if one else Seat(bot="random") for one in parties]
    one, other = (Side(replace((party or first).hero, name=""), is_bot=party is None) for party in parties)
    matches = Transaction(lobby.connection, txn.now, lobby.draft, lobby.told)
    Duels(lambda: txn.catalog).start(matches, duel_id, kind, (one, other), seats)
    for party in filter(None, parties):
        party.duel, party.duelling = duel_id, True
