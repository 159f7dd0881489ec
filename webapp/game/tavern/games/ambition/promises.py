"""The promises that a deal is made of, and how the cards keep or break them. Nothing forces a player to keep one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import assert_never

from webapp.game.tavern.games.ambition.messages import AmbitionOffer, AmbitionPlay, AmbitionPromise, AmbitionVerdict
from webapp.game.tavern.games.ambition.race import is_grab
from webapp.game.tavern.games.ambition.state import AmbitionState
from webapp.game.tavern.games.ambition.vocabulary import Duty, Offer

DUTIES: Mapping[Offer, Duty] = {
    "share": "share",
    "claim": "yield",
    "swap": "help",
    "plea": "help",
    "truce": "spare",
    "plot": "hurt",
}
FAVOURS: frozenset[Offer] = frozenset(("claim", "plea"))  # bind only the player who agrees
DEBTS: frozenset[Duty] = frozenset(("help", "hurt"))  # are kept by doing something, and the rest by refraining


def promises_of(offer: AmbitionOffer, turn: int) -> list[AmbitionPromise]:
    sides = [(offer.to, offer.by)] if offer.kind in FAVOURS else [(offer.to, offer.by), (offer.by, offer.to)]
    until = turn + offer.turns - 1
    return [
        AmbitionPromise(by=by, to=to, duty=DUTIES[offer.kind], until=until, victim=offer.victim) for by, to in sides
    ]


def has_promised(promises: Sequence[AmbitionPromise], by: int, to: int, duty: Duty) -> bool:
    return any(promise.by == by and promise.to == to and promise.duty == duty for promise in promises)


def is_kept(promise: AmbitionPromise, play: AmbitionPlay, state: AmbitionState) -> bool | None:
    """Whether playing this card now keeps the promise or breaks it. None if it leaves it open."""
    if _concerns(promise, play, state.promises):
        return promise.duty in DEBTS
    return promise.duty not in DEBTS if state.turn >= promise.until else None


def _concerns(promise: AmbitionPromise, play: AmbitionPlay, promises: Sequence[AmbitionPromise]) -> bool:
    """Whether the play is the very thing that was promised, or forsworn."""
    match promise.duty:
        case "help":
            return play.card == "help" and play.target == promise.to
        case "hurt":
            return play.card == "hurt" and play.target == promise.victim
        case "spare":
            return play.card == "hurt" and play.target == promise.to
        case "share":
            return is_grab(play) and not has_promised(promises, promise.to, promise.by, "yield")
        case "yield":
            return play.card == "quandary"
        case _:
            assert_never(promise.duty)


def settle(state: AmbitionState, plays: Mapping[int, AmbitionPlay]) -> tuple[AmbitionVerdict, ...]:
    """Judges the promises once the players have moved, and leaves in the state those that still stand."""
    racing = state.racing()
    settled: dict[tuple[int, Duty, bool], list[int]] = defaultdict(list)
    standing = []
    for promise in state.promises:
        kept = is_kept(promise, plays[promise.by], state)
        if kept is None and promise.by not in racing:
            kept = promise.duty not in DEBTS  # To get home in debt is to run off with it.
        needless = promise.to not in racing or promise.victim not in (None, *racing)
        if needless and promise.duty in DEBTS and not kept:
            continue
        if kept is not None:
            settled[promise.by, promise.duty, kept].append(promise.to)
        elif not needless:
            standing.append(promise)
    # Whoever is betrayed is let off their own side of the deal.
    state.promises = tuple(each for each in standing if each.by not in settled.get((each.to, each.duty, False), ()))
    return tuple(
        AmbitionVerdict(turn=state.turn, by=by, to=tuple(to), duty=duty, kept=kept)
        for (by, duty, kept), to in settled.items()
    )
