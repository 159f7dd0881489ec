"""The moments at which a regular speaks."""

from collections.abc import Iterator
from typing import get_args

from webapp.game.tavern.games.ambition.messages import AmbitionAnswered, AmbitionSaid, AmbitionTurn
from webapp.game.tavern.games.ambition.race import is_grab
from webapp.game.tavern.games.ambition.state import AmbitionState
from webapp.game.tavern.games.ambition.talk import PHRASES, is_remark
from webapp.game.tavern.games.ambition.vocabulary import WRONGS, Remark, Reply
from webapp.game.tavern.table_game import Cue

CUES: tuple[str, ...] = (
    *PHRASES,
    *get_args(Reply),
    *(f"heard-{remark}" for remark in get_args(Remark)),
    *("home", "cheated", "betrayed", "revenge", "hurt", "helped", "crossed", "clashed"),
)


def after_saying(said: AmbitionSaid) -> list[Cue]:
    cues = [Cue(seat=said.seat, name=said.phrase, about=said.to)]
    if is_remark(said.phrase) and said.to is not None:
        cues.append(Cue(seat=said.to, name=f"heard-{said.phrase}", about=said.seat))
    return cues


def after_answering(answered: AmbitionAnswered) -> list[Cue]:
    return [Cue(seat=answered.offer.to, name=answered.reply, about=answered.offer.by)]


def after_turn(turn: AmbitionTurn, before: AmbitionState, goal: int) -> list[Cue]:
    """Only the turn's biggest news is spoken of, and small talk only every other turn, to keep the game brisk."""
    if home := [Cue(seat=outcome.seat, name="home") for outcome in turn.outcomes if outcome.end == goal]:
        return home
    if broken := next((verdict for verdict in turn.verdicts if not verdict.kept), None):
        victim = broken.to[turn.turn % len(broken.to)]
        return [Cue(seat=broken.by, name="cheated", about=victim), Cue(seat=victim, name="betrayed", about=broken.by)]
    if hurts := list(_hurts(turn, before)):
        return [hurts[turn.turn % len(hurts)]]
    small_talk = list(_small_talk(turn))
    return [small_talk[turn.turn // 2 % len(small_talk)]] if small_talk and turn.turn % 2 else []


def _hurts(turn: AmbitionTurn, before: AmbitionState) -> Iterator[Cue]:
    for outcome in turn.outcomes:
        seat, victim = outcome.seat, outcome.play.target
        if outcome.play.card == "hurt" and victim is not None:
            if any(before.recall(victim, seat, wrong) for wrong in WRONGS):
                yield Cue(seat=seat, name="revenge", about=victim)
            else:
                yield Cue(seat=victim, name="hurt", about=seat)


def _small_talk(turn: AmbitionTurn) -> Iterator[Cue]:
    for outcome in turn.outcomes:
        if outcome.play.target is not None:
            yield Cue(seat=outcome.play.target, name="helped", about=outcome.seat)
        elif outcome.spoilt_by:
            name = "clashed" if is_grab(outcome.play) else "crossed"
            yield Cue(seat=outcome.seat, name=name, about=outcome.spoilt_by[0])
