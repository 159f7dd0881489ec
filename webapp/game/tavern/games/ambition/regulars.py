"""How a regular answers, speaks and plays. One mind serves all four, and the content's temperaments set them apart."""

from collections.abc import Sequence
from typing import assert_never

from webapp.game.dice import Dice
from webapp.game.tavern.games.ambition.config import Temperament
from webapp.game.tavern.games.ambition.messages import (
    AmbitionAnswer,
    AmbitionOffer,
    AmbitionOpening,
    AmbitionOption,
    AmbitionSay,
    AmbitionView,
    Move,
)
from webapp.game.tavern.games.ambition.opinions import Opinions
from webapp.game.tavern.games.ambition.race import is_grab
from webapp.game.tavern.games.ambition.vocabulary import WRONGS, Card, Reply

# Worth, in spaces.
HONOUR = 25  # of keeping a promise
DUPLICATE = 2.5  # of playing a card that is held twice, which keeps the hand useful
WHIM = 2  # the most that chance adds

SHARING = 0.5  # the chance that another player shares a Quandary in any turn
FAR = 8  # a lead worth remarking on, in spaces
PESTERING = 3  # turns before the same player is asked again


def regular_move(view: AmbitionView, temperament: Temperament, dice: Dice) -> Move | None:
    mind = Opinions(view, temperament)
    if offer := next((offer for offer in view.offers if offer.to == view.seat), None):
        return AmbitionAnswer(to=offer.by, offer=offer.kind, reply=_reply(mind, offer))
    if view.choice and not view.reconsider:
        # They turn to whoever is still thinking. They are asked many times a turn, so these dice always fall alike.
        thinking = [other for other in mind.others if not view.racers[other].ready and not view.racers[other].addressed]
        return _phrase(mind, thinking, Dice(hash((view.seat, view.turn, *(racer.space for racer in view.racers)))))
    # Before choosing, they raise only one matter between them, so that the table can follow it.
    is_quiet = not view.choice and not any(racer.addressed for racer in view.racers)
    if is_quiet and (phrase := _phrase(mind, mind.others, dice)):
        return phrase
    return max(view.options, key=lambda option: _worth(mind, option) + WHIM * dice.roll()).play


def _worth(mind: Opinions, option: AmbitionOption) -> float:
    play = option.play
    worth = DUPLICATE * (mind.view.hand.count(play.card) - 1)
    exposed = [other for other in mind.others if not mind.promises(other, "yield")]
    if not mind.cheating:
        worth += HONOUR * (option.keeps - option.breaks)
        if play.way == "me" and (play.target is not None or (is_grab(play) and exposed)):
            worth -= mind.temperament.scruples * (len(exposed) / len(mind.others) if is_grab(play) else 1)
    if play.target is not None:
        return worth + option.steps * mind.care(play.target)
    if option.spoilt_steps is None:
        return worth + option.steps
    loss = option.steps - option.spoilt_steps
    worth += option.steps - loss * mind.chance_of_a_grab()
    if is_grab(play):
        worth -= loss * SHARING * sum(mind.care(other) for other in exposed)
    return worth


def _can_spare(mind: Opinions, card: Card) -> bool:
    """Whether the hand has such a card that is not yet promised, and no other promise needs this turn."""
    me = mind.view.seat
    return card in mind.view.hand and not mind.promises(me, "help") and not mind.promises(me, "hurt")


def _can_yield(mind: Opinions) -> bool:
    return any(option.play.card != "quandary" and not option.breaks for option in mind.view.options)


def _would_hurt(mind: Opinions, victim: int | None) -> bool:
    spared = any(
        each.by == mind.view.seat and each.to == victim and each.duty == "spare" for each in mind.view.promises
    )
    return victim is not None and not spared and mind.care(victim) < mind.temperament.kindness / 2


def _reply(mind: Opinions, offer: AmbitionOffer) -> Reply:
    """Rolls no dice, so that asking again is no use until something has changed."""
    if mind.cheating:
        return "yes"
    asker, me = offer.by, mind.view.seat
    if mind.regard[asker] < 0:
        return "no-trust"
    match offer.kind:
        case "share":
            return "no" if mind.has_claimed(me) else "yes"
        case "truce":
            plotting = any(promise.by == me and promise.victim == asker for promise in mind.view.promises)
            return "no" if plotting else "yes"
        case "swap":
            if mind.promises(asker, "help"):
                return "no"
            return "yes" if _can_spare(mind, "help") else "no-card"
        case "plea" | "claim":
            if mind.lead_of(asker) > (0 if offer.kind == "plea" else FAR):
                return "no-need"
            if mind.favours_owed_by(asker) > mind.care(asker) * 3 or mind.has_claimed(me):
                return "no"
            able = _can_spare(mind, "help") if offer.kind == "plea" else _can_yield(mind)
            return "yes" if able else "no-card"
        case "plot":
            if not _would_hurt(mind, offer.victim):
                return "no"
            return "yes" if _can_spare(mind, "hurt") else "no-card"
        case _:
            assert_never(offer.kind)


def _phrase(mind: Opinions, hearers: Sequence[int], dice: Dice) -> AmbitionSay | None:
    if dice.roll() >= mind.temperament.talk:
        return None
    habits = mind.temperament.habits
    ideas = [
        AmbitionSay(phrase=opening.phrase, to=None if opening.to_all else other)
        for opening in mind.view.openings
        for other in (opening.to[:1] if opening.to_all else opening.to)
        if other in hearers and habits.get(opening.phrase) and _has_reason(mind, opening, other)
    ]
    return dice.weighted(ideas, [habits[idea.phrase] for idea in ideas]) if ideas else None


def _has_reason(mind: Opinions, opening: AmbitionOpening, other: int) -> bool:
    view, me = mind.view, mind.view.seat
    if opening.turns and (mind.lately(me, other, "asked", turns=PESTERING) or mind.regard[other] < 0):
        return False
    match opening.phrase:
        case "share":
            return mind.cheating or any(mind.lately(each, me, "crossed", turns=PESTERING) for each in mind.others)
        case "claim":
            free = not any(promise.by == me and promise.duty != "spare" for promise in view.promises)
            return free and "quandary" in view.hand and any(mind.lead_of(each) > 0 for each in mind.others)
        case "swap":
            return mind.cheating or _can_spare(mind, "help")
        case "plea":
            return mind.lead_of(other) > FAR
        case "truce":
            plotting = any(promise.by == me and promise.victim == other for promise in view.promises)
            return not plotting and view.racers[other].record.hurts > 0
        case "plot":
            return _can_spare(mind, "hurt") and _would_hurt(mind, opening.victim)
        case "sorry":
            return mind.lately(me, other, *WRONGS)
        case "praise":
            flatterer = mind.temperament.cheats_from is not None
            return (flatterer or mind.lately(other, me, "helped")) and not mind.recall(me, other, "praise")
        case "warn":
            return mind.lately(other, me, *WRONGS)
        case _:
            assert_never(opening.phrase)
