"""What a player can ask of the desk."""

from secrets import token_urlsafe

from webapp.game.content import Content
from webapp.game.duels.duel import Duel, Verdict, pick
from webapp.game.state import State
from webapp.game.turn import require
from webapp.play import duel_messages as orders
from webapp.play.duel_messages import DuelOrder
from webapp.play.duels import offers
from webapp.play.duels.challenges import move_to
from webapp.play.duels.sitting import OrderError, Sitting, may_search
from webapp.play.duels.verdicts import conclude, put_away
from webapp.play.ranking import may_be_ranked, update_listed_name
from webapp.store.desk import Duellist
from webapp.store.saves import Seat


def obey(sitting: Sitting, seat: Seat, state: State, order: DuelOrder) -> None:
    """Raises `OrderError` or `RefusalError`."""
    duellist = _sign_in(sitting, seat, state, order)
    match order:
        case orders.Search(on):
            _switch(sitting, duellist, state, on)
        case orders.Reply(offer_id, accept):
            offer = _named(sitting, duellist, offer_id, offered=True)
            offers.accept(sitting, offer, duellist) if accept else offers.decline(sitting, offer, duellist.player)
        case orders.Throw(duel_id, round_number, attack):
            duel = _named(sitting, duellist, duel_id)
            pick(duel, duel.index(duellist.player), round_number, attack, sitting.now)
            conclude(sitting, duel, duel.verdict)
        case orders.Forfeit(duel_id):
            duel = _named(sitting, duellist, duel_id)
            conclude(sitting, duel, Verdict("ran", duel.index(duellist.player)))
        case orders.Emote(duel_id, index):
            _emote(sitting, duellist, duel_id, index)
        case orders.Dismiss():
            put_away(sitting, duellist)
        case orders.Spar():
            require(duellist.searching and sitting.now >= duellist.since + sitting.terms.timers.spar, "not-now")
            require(not duellist.fighting, "not-now")
            _make_way(sitting, duellist)
            offers.spar(sitting, duellist)
        case orders.Challenge():
            if duellist.code_ends <= sitting.now:
                duellist.code = token_urlsafe(9)
            duellist.code_ends, duellist.code_game = sitting.now + sitting.terms.timers.link, seat.game
        case orders.Join(code):
            host = sitting.maker_of(code, duellist.player)
            _make_way(sitting, duellist)
            duellist.awaits = host.player
        case orders.Cancel():
            duellist.awaits = None


def follow(sitting: Sitting, duellist: Duellist, seat: Seat, state: State) -> None:
    """Brings the desk's copy of a hero up to date with their game."""
    walked_in = state.fight is not None and not duellist.fighting
    if duellist.fighting and state.fight is None:
        duellist.freed = sitting.now
    duellist.hero, duellist.fighting = state.hero, state.fight is not None
    duellist.ranked = may_be_ranked(seat, state)
    duellist.searching &= may_search(sitting.catalog.content, state)
    if duellist.mu is None or duellist.ranked:
        update_listed_name(duellist, state.hero.name, sitting.catalog.in_language(seat.language).content)
    if walked_in and (offer := sitting.engagement(duellist)) and offer.offered:
        offers.decline(sitting, offer, duellist.player)


def matters(content: Content, state: State) -> tuple[object, ...]:
    """All that `follow` needs of a game. Most commands leave it as it was."""
    hero = state.hero
    return state.fight is None, state.loaded, hero.name, hero.xp, hero.worn, hero.dyes, may_search(content, state)


def _sign_in(sitting: Sitting, seat: Seat, state: State, order: DuelOrder) -> Duellist:
    """Only an order that starts something makes a row, or moves it from another of the player's games."""
    duellist = sitting.desk.duellist(seat.player)
    if duellist is None or duellist.game != seat.game:
        require(order == orders.Search(True) or isinstance(order, orders.Challenge | orders.Join), "not-now")
        if duellist is None:
            sitting.desk.add(duellist := Duellist(seat.player, seat.game, state.hero))
        elif sitting.engagement(duellist):
            raise OrderError("busy")
        move_to(sitting, duellist, seat)
        duellist.awaits = None
    follow(sitting, duellist, seat, state)
    duellist.heard = sitting.now
    return duellist


def _switch(sitting: Sitting, duellist: Duellist, state: State, on: bool) -> None:
    if on and not duellist.searching:
        require(may_search(sitting.catalog.content, state), "not-now")
        put_away(sitting, duellist)
        duellist.since = duellist.freed = sitting.now
    if not on and (offer := sitting.engagement(duellist)) and offer.offered:
        offers.decline(sitting, offer, duellist.player)
    duellist.searching = on


def _named(sitting: Sitting, duellist: Duellist, duel_id: str, *, offered: bool = False) -> Duel:
    duel = sitting.engagement(duellist)
    if duel is None or duel.id != duel_id or duel.offered != offered:
        raise OrderError("not-now")
    return duel


def _emote(sitting: Sitting, duellist: Duellist, duel_id: str, index: int) -> None:
    """It may follow the verdict, since that is when one says "well fought"."""
    duel = sitting.desk.duel(duellist.duel)
    if duel is None or duel.id != duel_id or duel.offered or not 0 <= index < len(duel.rules.emotes):
        raise OrderError("not-now")
    side = duel.sides[duel.index(duellist.player)]
    side.emote, side.emotes = duel.rules.emotes[index], side.emotes + 1


def _make_way(sitting: Sitting, duellist: Duellist) -> None:
    """For a duel of their own choosing, which comes before a stranger's offer."""
    if duel := sitting.engagement(duellist):
        if duel.under_way or duel.kind == "challenge":
            raise OrderError("busy")
        offers.decline(sitting, duel, duellist.player)
    put_away(sitting, duellist)
    duellist.awaits = None
