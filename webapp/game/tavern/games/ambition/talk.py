"""Offers, remarks and answers. The whole table hears them."""

from collections.abc import Iterator
from typing import TypeGuard, get_args

from webapp.game.tavern.games.ambition.config import AmbitionConfig
from webapp.game.tavern.games.ambition.messages import (
    AmbitionAnswer,
    AmbitionAnswered,
    AmbitionOffer,
    AmbitionOpening,
    AmbitionSaid,
    AmbitionSay,
)
from webapp.game.tavern.games.ambition.promises import DUTIES, FAVOURS, has_promised, promises_of
from webapp.game.tavern.games.ambition.state import AmbitionState
from webapp.game.tavern.games.ambition.vocabulary import WRONGS, Offer, Phrase, Remark
from webapp.game.turn import RefusalError, require

PHRASES: tuple[Phrase, ...] = get_args(Phrase)
TO_ALL: frozenset[Phrase] = frozenset(("share", "claim"))


def is_offer(phrase: Phrase) -> TypeGuard[Offer]:
    return phrase in DUTIES


def is_remark(phrase: Phrase) -> TypeGuard[Remark]:
    return phrase not in DUTIES


def openings(state: AmbitionState, seat: int, config: AmbitionConfig) -> Iterator[AmbitionOpening]:
    """The phrases that a player who is still racing may say now, and to whom."""
    said = state.players[seat].said
    if len(said) >= config.phrases_a_turn:
        return
    others = state.racing(but=seat)
    for phrase in PHRASES:
        hearers = tuple(other for other in others if _makes_sense(state, phrase, seat, other))
        if hearers and not (phrase in TO_ALL and phrase in said):
            yield AmbitionOpening(
                phrase=phrase,
                to=hearers,
                to_all=phrase in TO_ALL,
                turns=min(config.promise_turns[phrase], config.turns - state.turn + 1) if is_offer(phrase) else None,
                victim=_leader(state) if phrase == "plot" else None,
            )


def say(state: AmbitionState, seat: int, move: AmbitionSay, config: AmbitionConfig) -> AmbitionSaid:
    opening = next((each for each in openings(state, seat, config) if each.phrase == move.phrase), None)
    if opening is None:
        raise RefusalError("not-now")
    require(move.to is None if opening.to_all else move.to in opening.to, "no-way")
    state.players[seat].said += (move.phrase,)
    for hearer in opening.to if move.to is None else (move.to,):
        state.players[hearer].addressed = True
        if is_remark(move.phrase):
            state.remember(seat, hearer, move.phrase)
            state.players[hearer].reconsider = True
        elif is_offer(move.phrase) and opening.turns:
            state.remember(seat, hearer, "asked")
            offer = AmbitionOffer(by=seat, to=hearer, kind=move.phrase, turns=opening.turns, victim=opening.victim)
            state.offers += (offer,)
    return AmbitionSaid(seat=seat, phrase=move.phrase, to=move.to, victim=opening.victim)


def answer(state: AmbitionState, seat: int, move: AmbitionAnswer) -> AmbitionAnswered:
    offer = next((each for each in state.offers if (each.by, each.to, each.kind) == (move.to, seat, move.offer)), None)
    if offer is None:
        raise RefusalError("not-now")
    state.offers = tuple(each for each in state.offers if each is not offer)
    if move.reply == "yes":
        state.promises += tuple(promises_of(offer, state.turn))
        state.players[offer.by].reconsider = state.players[seat].reconsider = True
        if offer.kind == "claim":
            state.remember(seat, offer.by, "yielded")
    return AmbitionAnswered(offer=offer, reply=move.reply)


def _leader(state: AmbitionState) -> int | None:
    """The one player who is ahead of all others still racing."""
    furthest = max(state.players[seat].space for seat in state.racing())
    leaders = [seat for seat in state.racing() if state.players[seat].space == furthest]
    return leaders[0] if len(leaders) == 1 else None


def _makes_sense(state: AmbitionState, phrase: Phrase, by: int, to: int) -> bool:
    if phrase == "sorry":
        return _owes_apology(state, by, to)
    if phrase == "plot" and _leader(state) in (None, by, to):
        return False
    return not (is_offer(phrase) and _is_in_hand(state, phrase, by, to))


def _is_in_hand(state: AmbitionState, kind: Offer, by: int, to: int) -> bool:
    """Whether the two already have such a promise or offer between them, so that one card would settle two."""
    duty = DUTIES[kind]
    return (
        has_promised(state.promises, to, by, duty)
        or (kind not in FAVOURS and has_promised(state.promises, by, to, duty))
        or any(DUTIES[offer.kind] == duty and {offer.by, offer.to} == {by, to} for offer in state.offers)
    )


def _owes_apology(state: AmbitionState, by: int, to: int) -> bool:
    apology = state.recall(by, to, "sorry")
    since = apology.turn if apology else 0
    return any(
        each.by == by and each.to == to and each.deed in WRONGS and each.turn >= since for each in state.memories
    )
