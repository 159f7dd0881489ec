"""A fight as it was shown, for replays. It holds no rules, so no edit to the content can change it."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import field
from msgspec.structs import replace

from webapp.game.events import Bitten, Event, FightBegan, FightEnded, PhaseBegan, RoundPlayed, TrickUsed, Who
from webapp.game.views.types import FightView, StageView, View, WireStruct

FightEvent = FightBegan | Bitten | RoundPlayed | TrickUsed | PhaseBegan | FightEnded


class Frame(WireStruct, frozen=True):
    """The combat screen at rest."""

    stage: StageView
    fight: FightView

    @classmethod
    def of(cls, view: View) -> "Frame":
        if not (view.stage and view.fight):
            raise ValueError("this view is not of a fight")
        return cls(view.stage, view.fight)


_WithFight = TypeVar("_WithFight", Frame, FightBegan)


class RecordedStep(WireStruct, frozen=True):
    """The entrance, one round or the hero's trick: its events, and the frame that they lead to."""

    events: tuple[FightEvent, ...]
    frame: Frame

    @classmethod
    def of(cls, events: Iterable[Event], view: View) -> "RecordedStep":
        return cls(tuple(event for event in events if isinstance(event, FightEvent)), Frame.of(view))


class Recording(WireStruct, frozen=True):
    """A whole recorded fight. These are stored, so a change to the types within must still read old ones."""

    passages: tuple[RecordedStep, ...]  # the first has no events if recording began mid-fight
    files: dict[str, str] = field(default_factory=dict)  # the hash of each file of art and sound, by its path

    @property
    def fight(self) -> FightView:
        """The fight as it ended."""
        return self.passages[-1].frame.fight

    @property
    def rounds(self) -> int:
        """The round that decided it. A hero who ran away did not stay for the last."""
        return self.fight.round - (self.fight.ending == "ran")

    def renamed(self, who: Who, name: str) -> "Recording":
        """Returns the same fight with another name for one of the fighters."""

        def rename(shown: _WithFight) -> _WithFight:
            return replace(shown, fight=replace(shown.fight, **{who: replace(getattr(shown.fight, who), name=name)}))

        passages = (
            RecordedStep(
                tuple(rename(it) if isinstance(it, FightBegan) else it for it in old.events), rename(old.frame)
            )
            for old in self.passages
        )
        return replace(self, passages=tuple(passages))
