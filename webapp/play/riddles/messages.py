"""What the Daily Riddle's routes answer. See docs/contributors/protocol.md."""

from datetime import date
from typing import Literal

from webapp.game.combat.recording import RecordedStep
from webapp.game.events import RosetteEarned
from webapp.game.riddle.views import RuleLine
from webapp.game.views.types import WireStruct

TryState = Literal["new", "playing", "solved", "failed"]


class RiddleStatus(WireStruct, frozen=True):
    """The riddle that /daily would open, for the title screen."""

    day: date
    difficulty: int  # 1 on Monday to 7 on Sunday
    difficulty_name: str
    state: TryState
    streak: int


class RiddleResult(WireStruct, frozen=True):
    rule: tuple[RuleLine, ...]
    score: int  # the hearts kept by a win, or else 0
    scores: tuple[int, ...]  # how many players had each score, from 0 up
    streak: int
    best_streak: int


class PastRiddle(WireStruct, frozen=True):
    day: date
    score: int | None = None  # of the player's scored try


class RiddleView(WireStruct, frozen=True):
    day: date
    today: date
    difficulty_name: str
    hint: str
    state: TryState
    step: RecordedStep
    history: str  # of every round; see combat/history.py
    rounds: int  # after which the stranger leaves
    practice: bool = False
    stale: bool = False  # the pick was not played, since another for that round came first
    result: RiddleResult | None = None
    rosettes: tuple[RosetteEarned, ...] = ()  # that this pick has earned
    past: tuple[PastRiddle, ...] = ()  # from today back; left out in mid-fight
