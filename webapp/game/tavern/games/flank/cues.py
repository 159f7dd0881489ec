"""Picks the moment of a turn that each seat would remark on."""

from collections.abc import Iterator, Sequence

from webapp.game.tavern.games.flank.messages import Act, FlankDashed, FlankPawn, FlankShot, FlankStepped
from webapp.game.tavern.table_game import Cue

# The most remarkable first.
CUES = (
    "last-pawn", "ambushed", "sprang-ambush", "flanked", "struck-behind", "caught-reloading", "lost-pawn", "took-pawn",
    "spill", "blocked", "bullseye", "missed",
)  # fmt: skip


def cues_for(before: Sequence[FlankPawn], after: Sequence[FlankPawn], acts: Sequence[Act], spilt: bool) -> list[Cue]:
    moments = {*_moments({pawn.id: pawn for pawn in before}, acts)}
    cues = []
    for seat in (0, 1):
        if spilt:
            moments.add((seat, "spill"))
        if (seat, "lost-pawn") in moments and sum(pawn.seat == seat for pawn in after) == 1:
            moments.add((seat, "last-pawn"))
        cues += [Cue(seat, name, about=1 - seat) for name in CUES if (seat, name) in moments][:1]
    return cues


def _moments(pawns: dict[int, FlankPawn], acts: Sequence[Act]) -> Iterator[tuple[int, str]]:
    for act in acts:
        if isinstance(act, FlankStepped):
            continue
        if isinstance(act, FlankDashed):
            yield from ((pawns[dash.pawn].seat, "blocked") for dash in act.dashes if dash.blocked_by is not None)
        if isinstance(act, FlankShot):
            hitters = {1 - pawns[blow.target].seat for blow in act.blows}
            yield from ((seat, "missed") for seat in {pawns[shot.pawn].seat for shot in act.attacks} - hitters)
        for blow in act.blows:
            target = pawns[blow.target]
            for happened, sufferer, doer in (
                (blow.cause == "ambush", "ambushed", "sprang-ambush"),
                (blow.behind, "flanked", "struck-behind"),
                (blow.cause == "sword" and target.reloading, "", "caught-reloading"),
                (blow.health == 0, "lost-pawn", "took-pawn"),
                (blow.cause == "bullseye", "", "bullseye"),
            ):
                if happened:
                    yield from ((target.seat, sufferer), (1 - target.seat, doer))
