"""Puff's numbers: the `rules` key of its content file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Side = Literal["blue", "red"]
SIDES: tuple[Side, Side] = ("blue", "red")  # by seat
FLOOR, BLOCKED, MAT = ".", "#", "o"

Count = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=20)]
Few = Annotated[int, Meta(ge=1, le=6)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class AttackRule(Settings, frozen=True):
    id: str
    cost: Positive
    damage: Count
    nearest: Few = 1
    farthest: Few = 1
    strikes: Few = 1  # separate tests against the same target
    sweeps: bool = False  # attacks every enemy within reach
    pierces: bool = False  # allows no protection roll
    shoves: bool = False  # pushes the target a square back
    winds: Count = 0  # stamina that the target loses

    def __post_init__(self) -> None:
        if self.nearest > self.farthest:
            raise ValueError("`nearest` cannot be more than `farthest`")
        if self.shoves and (self.farthest > 1 or self.strikes > 1):
            raise ValueError("an attack that shoves has one strike, and reaches only neighbours")


class FigureRule(Settings, frozen=True):
    side: Side
    letter: Annotated[str, Meta(pattern="^[A-Za-z]$")]  # where it starts, in `boards`
    rank: Few
    defence: Few
    health: Positive
    stamina: Positive
    speed: Few
    attacks: Annotated[tuple[AttackRule, ...], Meta(min_length=1, max_length=2)]
    minion: bool = False  # its sixes add no dice
    guards: bool = False

    def __post_init__(self) -> None:
        if len({attack.id for attack in self.attacks}) < len(self.attacks):
            raise ValueError("each attack needs its own `id`")


class ArmourRule(Settings, frozen=True):
    protection: Annotated[int, Meta(ge=0, le=6)]
    weight: Count


class WeaponRule(Settings, frozen=True):
    damage: Count  # added to each attack's
    weight: Count


class PuffConfig(Settings, frozen=True):
    figures: dict[str, FigureRule]
    armours: Annotated[dict[str, ArmourRule], Meta(min_length=1, max_length=3)]
    weapons: Annotated[dict[str, WeaponRule], Meta(min_length=1, max_length=2)]
    boards: Annotated[tuple[tuple[str, ...], ...], Meta(min_length=1)]  # each is rows of squares, from red's edge
    success: Annotated[int, Meta(ge=2, le=6)]  # the lowest face that counts
    step_cost: Positive
    guard_cost: Positive
    recovery: Count  # stamina that everyone gets back after a round
    rest: Positive
    deepest_debt: Count  # how far stamina can go below zero
    slices: Positive  # of the pie, to win
    rounds: Positive

    def __post_init__(self) -> None:
        letters = [figure.letter for figure in self.figures.values()]
        if len({*letters, MAT}) <= len(letters):
            raise ValueError(f"each figure needs its own `letter`, other than {MAT!r}")
        if {figure.side for figure in self.figures.values()} != set(SIDES):
            raise ValueError("each side needs a figure")
        heaviest = max(a.weight for a in self.armours.values()) + max(w.weight for w in self.weapons.values())
        if any(figure.stamina <= heaviest for figure in self.figures.values()):
            raise ValueError(f"the heaviest gear weighs {heaviest}, so every figure needs more `stamina` than that")
        for rows in self.boards:
            _check_board(rows, letters)


def _check_board(rows: tuple[str, ...], letters: list[str]) -> None:
    if not 2 <= len(rows) <= 8 or not 2 <= len(rows[0]) <= 8 or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("a board is a rectangle of 2 to 8 squares each way")
    signs = set("".join(rows))
    if unknown := signs - {FLOOR, BLOCKED, MAT, *letters}:
        raise ValueError(f"a board has {min(unknown)!r}, which is not {FLOOR!r}, {BLOCKED!r}, {MAT!r} or a `letter`")
    if missing := {MAT, *letters} - signs:
        raise ValueError(f"a board has no {min(missing)!r}")
