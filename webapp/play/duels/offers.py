"""Makes, accepts and declines offers, and starts their duels."""

from secrets import randbits, token_urlsafe

from msgspec.structs import replace
from sqlalchemy import func

from webapp.game.combat.recording import RecordedStep
from webapp.game.duels.duel import BOT, Duel, Side, begin
from webapp.game.duels.matchmaking import Seeker, is_recent, pair_up, with_meeting
from webapp.game.duels.vocabulary import DuelKind, Notice
from webapp.game.views.duel import DuelViewBuilder
from webapp.play.duels.transaction import DuelTransaction, side_of
from webapp.play.keeping import archive_for
from webapp.store.duels.duel_rows import Duellist
from webapp.store.duels.tables import duellists

# As IS NULL and IS NOT NULL, these two would have SQLite read everyone who has ever duelled.
_UNENGAGED = func.coalesce(duellists.c.duel, "") == ""
_GUESTS = duellists.c.awaits > ""
_SEEKERS = duellists.c.searching & ~duellists.c.fighting


def make_offers(txn: DuelTransaction) -> None:
    """Pairs those who have joined a challenge link with its maker, and then the searchers who are left."""
    rows, timers, game = txn.rows, txn.config.timers, txn.catalog.content.game
    free = {duellist.player: duellist for duellist in rows.duellists(_UNENGAGED & (_GUESTS | _SEEKERS))}
    for guest in free.values():
        if guest.awaits and not guest.duel:
            _offer_challenge(txn, guest, rows.duellist(guest.awaits))
    seekers = [
        Seeker(one.player, game.level_at(one.hero.xp), one.freed, one.fought, one.passed)
        for one in free.values()
        if not (one.duel or one.awaits)
    ]
    for first, second in pair_up(timers, seekers, rows.searching(), txn.now) if len(seekers) > 1 else ():
        _offer(txn, _kind_for(txn, free[first], free[second]), free[first], free[second])


def accept(txn: DuelTransaction, offer: Duel, duellist: Duellist) -> None:
    offer.sides[offer.index(duellist.player)].accepted = True
    if all(side.accepted for side in offer.sides):
        first, second = txn.rows.parties(offer)
        offer.sides = side_of(first), side_of(second)  # either may have changed gear since
        offer.kind = _kind_for(txn, first, second) if offer.kind == "rated" else offer.kind
        _begin(txn, offer)


def decline(txn: DuelTransaction, offer: Duel, *decliners: str, notice: Notice | None = None) -> None:
    """Cancels an offer, and frees both players. Those who declined get `notice`."""
    for party in txn.rows.parties(offer):
        rival = offer.sides[1 - offer.index(party.player)].player
        party.passed = with_meeting(party.passed, rival, offer.rules.timers.reoffer, txn.now)
        party.duel, party.freed = None, txn.now
        party.notice = notice if party.player in decliners else "declined"
    txn.rows.discard(offer)


def spar(txn: DuelTransaction, duellist: Duellist) -> None:
    """Starts a duel against a bot with the same gear."""
    duel = Duel(token_urlsafe(9), "sparring", (side_of(duellist), Side(BOT, duellist.hero)), 0, seed=randbits(62))
    txn.rows.add(duel)
    duellist.duel = duel.id
    _begin(txn, duel)


def _offer_challenge(txn: DuelTransaction, guest: Duellist, host: Duellist | None) -> None:
    if host is None or host.code_ends <= txn.now:
        guest.awaits, guest.notice = None, "expired"
        return
    refused = is_recent(host.passed, guest.player, txn.config.timers.reoffer, txn.now)
    if not (host.duel or host.fighting or refused) and txn.is_present(host.game) and txn.is_present(guest.game):
        _offer(txn, "challenge", host, guest).sides[1].accepted = True


def _kind_for(txn: DuelTransaction, first: Duellist, second: Duellist) -> DuelKind:
    if txn.rows.draft:
        return "draft"
    return "rated" if first.ranked and second.ranked else "unrated"


def _offer(txn: DuelTransaction, kind: DuelKind, first: Duellist, second: Duellist) -> Duel:
    sides, rules = (side_of(first), side_of(second)), txn.config.rules
    offer = Duel(token_urlsafe(9), kind, sides, txn.now + rules.timers.offer, rules=rules)
    txn.rows.add(offer)
    for party, rival in (first, second), (second, first):
        party.duel, party.notice = offer.id, None
        party.awaits = None if party.awaits == rival.player else party.awaits
    return offer


def _begin(txn: DuelTransaction, duel: Duel) -> None:
    """Starts a duel, with a copy of all that it needs from the content, which may be edited at any time."""
    catalog = txn.catalog
    begin(catalog.content, duel, txn.now)
    builder = DuelViewBuilder(catalog.content, catalog.text, duel, 0)
    view, events = builder.frame()
    files = archive_for(txn.rows.connection, catalog, [RecordedStep.of(events, view)])
    duel.setting = replace(builder.setting, files=files)
    for party in txn.rows.parties(duel):
        party.heard = txn.now
