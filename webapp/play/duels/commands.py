"""What a player can ask of the desk."""

from secrets import token_urlsafe

from webapp.game.content import Content
from webapp.game.duels.duel import Duel, Verdict, pick
from webapp.game.state import State
from webapp.game.turn import require
from webapp.play.duels import messages as orders
from webapp.play.duels import offers
from webapp.play.duels.challenges import move_to
from webapp.play.duels.endings import conclude, put_away
from webapp.play.duels.messages import DuelCommand
from webapp.play.duels.transaction import DuelCommandError, DuelTransaction, may_search
from webapp.play.ranked_games import may_be_ranked, update_listed_name
from webapp.store.duels.duel_rows import Duellist
from webapp.store.players.saves import GameRef


def obey(txn: DuelTransaction, ref: GameRef, state: State, order: DuelCommand) -> None:
    """Raises `DuelCommandError` or `RefusalError`."""
    duellist = _sign_in(txn, ref, state, order)
    match order:
        case orders.Search(on):
            _switch(txn, duellist, state, on)
        case orders.Reply(offer_id, accept):
            offer = _named(txn, duellist, offer_id, offered=True)
            offers.accept(txn, offer, duellist) if accept else offers.decline(txn, offer, duellist.player)
        case orders.DuelPick(duel_id, round_number, attack):
            duel = _named(txn, duellist, duel_id)
            pick(duel, duel.index(duellist.player), round_number, attack, txn.now)
            conclude(txn, duel, duel.verdict)
        case orders.Forfeit(duel_id):
            duel = _named(txn, duellist, duel_id)
            conclude(txn, duel, Verdict("ran", duel.index(duellist.player)))
        case orders.Emote(duel_id, index):
            _emote(txn, duellist, duel_id, index)
        case orders.Dismiss():
            put_away(txn, duellist)
        case orders.Spar():
            require(duellist.searching and txn.now >= duellist.since + txn.terms.timers.spar, "not-now")
            require(not duellist.fighting, "not-now")
            _make_way(txn, duellist)
            offers.spar(txn, duellist)
        case orders.Challenge():
            if duellist.code_ends <= txn.now:
                duellist.code = token_urlsafe(9)
            duellist.code_ends, duellist.code_game = txn.now + txn.terms.timers.link, ref.game
        case orders.Join(code):
            host = txn.maker_of(code, duellist.player)
            _make_way(txn, duellist)
            duellist.awaits = host.player
        case orders.Cancel():
            duellist.awaits = None


def follow(txn: DuelTransaction, duellist: Duellist, ref: GameRef, state: State) -> None:
    """Brings the desk's copy of a hero up to date with their game."""
    walked_in = state.fight is not None and not duellist.fighting
    if duellist.fighting and state.fight is None:
        duellist.freed = txn.now
    duellist.hero, duellist.fighting = state.hero, state.fight is not None
    duellist.ranked = may_be_ranked(ref, state)
    duellist.searching &= may_search(txn.catalog.content, state)
    if duellist.mu is None or duellist.ranked:
        update_listed_name(duellist, state.hero.name, txn.catalog.in_language(ref.language).content)
    if walked_in and (offer := txn.engagement(duellist)) and offer.offered:
        offers.decline(txn, offer, duellist.player)


def matters(content: Content, state: State) -> tuple[object, ...]:
    """All that `follow` needs of a game. Most commands leave it as it was."""
    hero = state.hero
    marks = state.fight is None, state.loaded, state.drafted, may_search(content, state)
    return marks, hero.name, hero.xp, hero.worn, hero.dyes


def _sign_in(txn: DuelTransaction, ref: GameRef, state: State, order: DuelCommand) -> Duellist:
    """Only an order that starts something makes a row, or moves it from another of the player's games."""
    duellist = txn.desk.duellist(ref.player)
    if duellist is None or duellist.game != ref.game:
        require(order == orders.Search(True) or isinstance(order, orders.Challenge | orders.Join), "not-now")
        if duellist is None:
            txn.desk.add(duellist := Duellist(ref.player, ref.game, state.hero))
        elif txn.engagement(duellist):
            raise DuelCommandError("busy")
        move_to(txn, duellist, ref)
        duellist.awaits = None
    follow(txn, duellist, ref, state)
    duellist.heard = txn.now
    return duellist


def _switch(txn: DuelTransaction, duellist: Duellist, state: State, on: bool) -> None:
    if on and not duellist.searching:
        require(may_search(txn.catalog.content, state), "not-now")
        put_away(txn, duellist)
        duellist.since = duellist.freed = txn.now
    if not on and (offer := txn.engagement(duellist)) and offer.offered:
        offers.decline(txn, offer, duellist.player)
    duellist.searching = on


def _named(txn: DuelTransaction, duellist: Duellist, duel_id: str, *, offered: bool = False) -> Duel:
    duel = txn.engagement(duellist)
    if duel is None or duel.id != duel_id or duel.offered != offered:
        raise DuelCommandError("not-now")
    return duel


def _emote(txn: DuelTransaction, duellist: Duellist, duel_id: str, index: int) -> None:
    """It may follow the verdict, since that is when one says "well fought"."""
    duel = txn.desk.duel(duellist.duel)
    if duel is None or duel.id != duel_id or duel.offered or not 0 <= index < len(duel.rules.emotes):
        raise DuelCommandError("not-now")
    side = duel.sides[duel.index(duellist.player)]
    side.emote, side.emotes = duel.rules.emotes[index], side.emotes + 1


def _make_way(txn: DuelTransaction, duellist: Duellist) -> None:
    """For a duel of their own choosing, which comes before a stranger's offer."""
    if duel := txn.engagement(duellist):
        if duel.under_way or duel.kind == "challenge":
            raise DuelCommandError("busy")
        offers.decline(txn, duel, duellist.player)
    put_away(txn, duellist)
    duellist.awaits = None
