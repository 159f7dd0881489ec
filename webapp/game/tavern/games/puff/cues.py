"""Picks the moment of a go that a regular might remark on."""

from collections.abc import Iterator, Sequence

from webapp.game.tavern.games.puff.messages import PuffEvent, PuffRested, PuffStruck
from webapp.game.tavern.table_game import Cue

CUES = ("felled", "fell", "sixes", "missed", "saved", "puffed", "rival-puffed", "rested", "slice", "rival-slice")
LUCKY_EXTRA_DICE = 2


def remarks(events: Sequence[PuffEvent], seat: int) -> list[Cue]:
    """The cues for the first thing worth a word in the go that `seat` has just played."""
    mine, theirs = next(_moments(events), (None, None))
    return cues_for(seat, mine, theirs)


def cues_for(seat: int, mine: str | None, theirs: str | None) -> list[Cue]:
    return [Cue(seat=who, name=name, about=1 - who) for who, name in ((seat, mine), (1 - seat, theirs)) if name]


def _moments(events: Sequence[PuffEvent]) -> Iterator[tuple[str | None, str | None]]:
    strikes = [event for event in events if isinstance(event, PuffStruck)]
    if any(not strike.target.health for strike in strikes):
        yield "felled", "fell"
    if any(strike.hit and len(strike.roll.faces) - strike.roll.dice >= LUCKY_EXTRA_DICE for strike in strikes):
        yield "sixes", None
    if any(strike.hit and not strike.wounds for strike in strikes):
        yield None, "saved"
    if strikes and strikes[0].roll.lost and not any(strike.hit for strike in strikes):
        yield "puffed", "rival-puffed"
    if strikes and not any(strike.roll.successes for strike in strikes):
        yield "missed", None
    # Rests are common, so only one that is not enough is worth a word.
    if any(isinstance(event, PuffRested) and event.figure.stamina < event.figure.most_stamina for event in events):
        yield "rested", None
