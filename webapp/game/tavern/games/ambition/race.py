"""What the cards and the slopes do."""

from collections.abc import Iterator, Mapping
from typing import get_args

from webapp.game.tavern.games.ambition.config import AmbitionConfig, Payoffs
from webapp.game.tavern.games.ambition.messages import AmbitionOutcome, AmbitionPlay
from webapp.game.tavern.games.ambition.state import START, AmbitionState
from webapp.game.tavern.games.ambition.vocabulary import Way


def is_grab(play: AmbitionPlay) -> bool:
    return play.card == "quandary" and play.way == "me"


def is_aimed(play: AmbitionPlay) -> bool:
    """Whether the card moves another player instead of its own."""
    return (play.card, play.way) in (("help", "good"), ("hurt", "me"))


def legal_plays(state: AmbitionState, seat: int) -> Iterator[AmbitionPlay]:
    others = state.racing(but=seat)
    for card in dict.fromkeys(state.players[seat].hand):
        for way in get_args(Way):
            play = AmbitionPlay(card=card, way=way)
            if others and is_aimed(play):
                yield from (AmbitionPlay(card=card, way=way, target=other) for other in others)
            else:
                yield play


def steps_of(play: AmbitionPlay, payoffs: Payoffs, *, spoilt: bool = False) -> int:
    """The spaces that a card moves its target, or else its player."""
    if is_aimed(play) and play.target is None:
        return 0
    quandary = payoffs.spoilt_quandary if spoilt else payoffs.quandary
    payoff = {"quandary": quandary, "help": payoffs.help, "hurt": payoffs.hurt}[play.card]
    return payoff.good if play.way == "good" else payoff.me


def outcomes_of(
    plays: Mapping[int, AmbitionPlay], spaces: Mapping[int, int], config: AmbitionConfig
) -> tuple[AmbitionOutcome, ...]:
    """Plays everyone's card at once. Both mappings are by seat."""
    grabbers = [seat for seat, play in plays.items() if is_grab(play)]
    spoilers = {
        seat: tuple(other for other in grabbers if other != seat and play.card == "quandary")
        for seat, play in plays.items()
    }
    steps = {seat: steps_of(play, config.payoffs, spoilt=bool(spoilers[seat])) for seat, play in plays.items()}
    totals = dict(spaces)
    for seat, play in plays.items():
        totals[seat if play.target is None else play.target] += steps[seat]
    landed = {seat: min(max(total, START), config.goal) for seat, total in totals.items()}
    return tuple(
        AmbitionOutcome(
            seat=seat,
            play=play,
            steps=steps[seat],
            spoilt_by=spoilers[seat],
            start=spaces[seat],
            landed=landed[seat],
            end=_after_slope(landed[seat], config),
        )
        for seat, play in plays.items()
    )


def _after_slope(space: int, config: AmbitionConfig) -> int:
    steps = next((slope.steps for slope in config.slopes if slope.first <= space <= slope.last), 0)
    return max(space + steps, START)
