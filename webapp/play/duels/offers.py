"""From the search to the first round."""

from secrets import randbits, token_urlsafe

from msgspec.structs import replace
from sqlalchemy import func

from webapp.game.duels.duel import BOT, Duel, Side, begin
from webapp.game.duels.matching import Seeker, is_recent, noted, pair_up
from webapp.game.duels.words import DuelKind, Notice
from webapp.game.showing.duel import Corner
from webapp.game.tapes import Passage
from webapp.play.duels.sitting import Sitting, side_of
from webapp.play.keeping import archive_for
from webapp.store.desk import Duellist
from webapp.store.duel_tables import duellists

# As IS NULL and IS NOT NULL, these two would have SQLite read everyone who has ever duelled.
_UNENGAGED = func.coalesce(duellists.c.duel, "") == ""
_GUESTS = duellists.c.awaits > ""
_SEEKERS = duellists.c.searching & ~duellists.c.fighting


def make_offers(sitting: Sitting) -> None:
    """Friends come before strangers, and whoever waits for a friend meets no stranger."""
    desk, timers, game = sitting.desk, sitting.terms.timers, sitting.catalog.content.game
    free = {duellist.player: duellist for duellist in desk.duellists(_UNENGAGED & (_GUESTS | _SEEKERS))}
    for guest in free.values():
        if guest.awaits and not guest.duel:
            _introduce(sitting, guest, desk.duellist(guest.awaits))
    seekers = [
        Seeker(one.player, game.level_at(one.hero.xp), one.freed, one.fought, one.passed)
        for one in free.values()
        if not (one.duel or one.awaits)
    ]
    for first, second in pair_up(timers, seekers, desk.searching(), sitting.now) if len(seekers) > 1 else ():
        _offer(sitting, _kind_for(sitting, free[first], free[second]), free[first], free[second])


def accept(sitting: Sitting, offer: Duel, duellist: Duellist) -> None:
    offer.sides[offer.index(duellist.player)].accepted = True
    if all(side.accepted for side in offer.sides):
        first, second = sitting.desk.parties(offer)
        offer.sides = side_of(first), side_of(second)  # either may have changed gear since
        offer.kind = _kind_for(sitting, first, second) if offer.kind == "rated" else offer.kind
        _begin(sitting, offer)


def decline(sitting: Sitting, offer: Duel, *decliners: str, told: Notice | None = None) -> None:
    """Both search again. `told` is for those who declined."""
    for party in sitting.desk.parties(offer):
        rival = offer.sides[1 - offer.index(party.player)].player
        party.passed = noted(party.passed, rival, offer.rules.timers.reoffer, sitting.now)
        party.duel, party.freed = None, sitting.now
        party.notice = told if party.player in decliners else "declined"
    sitting.desk.discard(offer)


def spar(sitting: Sitting, duellist: Duellist) -> None:
    """The bot fights with the same gear, so the duel is even."""
    duel = Duel(token_urlsafe(9), "sparring", (side_of(duellist), Side(BOT, duellist.hero)), 0, seed=randbits(62))
    sitting.desk.add(duel)
    duellist.duel = duel.id
    _begin(sitting, duel)


def _introduce(sitting: Sitting, guest: Duellist, host: Duellist | None) -> None:
    if host is None or host.code_ends <= sitting.now:
        guest.awaits, guest.notice = None, "expired"
        return
    refused = is_recent(host.passed, guest.player, sitting.terms.timers.reoffer, sitting.now)
    if not (host.duel or host.fighting or refused) and sitting.is_present(host.game) and sitting.is_present(guest.game):
        _offer(sitting, "challenge", host, guest).sides[1].accepted = True


def _kind_for(sitting: Sitting, first: Duellist, second: Duellist) -> DuelKind:
    if sitting.desk.draft:
        return "draft"
    return "rated" if first.ranked and second.ranked else "unrated"


def _offer(sitting: Sitting, kind: DuelKind, first: Duellist, second: Duellist) -> Duel:
    sides, rules = (side_of(first), side_of(second)), sitting.terms.rules
    offer = Duel(token_urlsafe(9), kind, sides, sitting.now + rules.timers.offer, rules=rules)
    sitting.desk.add(offer)
    for party, rival in (first, second), (second, first):
        party.duel, party.notice = offer.id, None
        party.awaits = None if party.awaits == rival.player else party.awaits
    return offer


def _begin(sitting: Sitting, duel: Duel) -> None:
    """The duel takes all that it needs of the content now, since an edit may come at any time."""
    catalog = sitting.catalog
    begin(catalog.content, duel, sitting.now)
    corner = Corner(catalog.content, catalog.text, duel, 0)
    view, events = corner.frame()
    files = archive_for(sitting.desk.connection, catalog, [Passage.of(events, view)])
    duel.setting = replace(corner.setting, files=files)
    for party in sitting.desk.parties(duel):
        party.heard = sitting.now
