"""A game of Puff, from choosing gear to the result."""

from collections.abc import Sequence

from msgspec import Struct, convert
from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.matches.rules import MatchResult, Step
from webapp.game.tavern.games.puff.board import Board
from webapp.game.tavern.games.puff.bots import TEMPERAMENTS, Bot
from webapp.game.tavern.games.puff.config import SIDES, FigureRule, PuffConfig, Side
from webapp.game.tavern.games.puff.cues import cues_for, remarks
from webapp.game.tavern.games.puff.messages import (
    Phase,
    PuffAttackCard,
    PuffBegan,
    PuffEquip,
    PuffEvent,
    PuffFigure,
    PuffGear,
    PuffGo,
    PuffKind,
    PuffMove,
    PuffOutfit,
    PuffView,
    Victory,
)
from webapp.game.tavern.games.puff.position import Position
from webapp.game.tavern.games.puff.skirmish import Skirmish
from webapp.game.turn import require

MOST_TRIES = 100  # of gear, by one side, since each is a stored step


class PuffState(Struct, frozen=True):
    dice: Dice
    board: int  # in the config's `boards`
    slices: dict[Side, int]
    turn: int = 1
    phase: Phase = "gear"
    gear: dict[str, PuffGear] = {}  # secret until both sides have chosen
    tried: dict[str, PuffGear] = {}  # the last that each side picked, ready or not. It is as secret.
    tries: dict[Side, int] = {}
    figures: tuple[PuffFigure, ...] = ()
    acting: Side = "blue"
    round: int = 1
    winner: Side | None = None
    victory: Victory | None = None


PuffStep = Step[PuffState, PuffEvent]


def other(side: Side) -> Side:
    return "red" if side == "blue" else "blue"


class PuffRules:
    def __init__(self, config: PuffConfig) -> None:
        self.config = config
        self.boards = [Board(rows) for rows in config.boards]
        self.kinds = {kind: _describe(config, kind, rule) for kind, rule in config.figures.items()}

    def set_up(self, seed: int) -> PuffState:
        dice = Dice(seed)
        return PuffState(dice, board=dice.one_of(range(len(self.boards))), slices=dict.fromkeys(SIDES, 0))

    def turn(self, state: PuffState) -> int:
        return state.turn

    def waiting_for(self, state: PuffState) -> Sequence[int]:
        if state.phase == "gear":
            return [seat for seat, side in enumerate(SIDES) if self._kinds_of(side)[0].id not in state.gear]
        return [SIDES.index(state.acting)] if state.phase == "fight" else []

    def apply(self, state: PuffState, seat: int, move: PuffMove) -> PuffStep:
        require(seat in self.waiting_for(state), "not-now")
        if isinstance(move, PuffEquip):
            require(state.phase == "gear", "not-now")
            return self._equip(state, SIDES[seat], move)
        require(state.phase == "fight", "not-now")
        return self._go(state, seat, move)

    def time_out(self, state: PuffState) -> PuffStep:
        """Figures wear what has been picked for them, or the most tired figure rests."""
        step: PuffStep = Step(state)
        for seat in self.waiting_for(state):
            step = self.apply(step.state, seat, self._idle_move(state, SIDES[seat]))
        return step

    def view(self, state: PuffState, seat: int) -> PuffView:
        board, side = self.boards[state.board], SIDES[seat]
        to_move = seat in self.waiting_for(state)
        position = Position(self.config, board, state.figures)
        movers = _ready(state.figures, side) if to_move else []
        return PuffView(
            phase=state.phase,
            side=side,
            to_move=to_move,
            board=board.view,
            kinds=tuple(self.kinds.values()),
            figures=state.figures,
            options=tuple(option for figure in movers for option in position.options(figure)),
            slices=state.slices,
            slices_to_win=self.config.slices,
            round=state.round,
            rounds=self.config.rounds,
            success=self.config.success,
            gear=self._picked(state, side) if state.phase == "gear" else {},
            winner=state.winner,
            victory=state.victory,
        )

    def bot_move(self, view: PuffView, strategy: str, dice: Dice) -> PuffMove | None:
        if not view.to_move:
            return None
        board = next(board for board in self.boards if board.view == view.board)
        return Bot(Position(self.config, board, view.figures), view, TEMPERAMENTS[strategy], dice).move()

    def result(self, state: PuffState) -> MatchResult | None:
        if state.phase != "over":
            return None
        return MatchResult(winners=tuple(seat for seat, side in enumerate(SIDES) if side == state.winner))

    def _kinds_of(self, side: Side) -> list[PuffKind]:
        return [kind for kind in self.kinds.values() if kind.side == side]

    def _picked(self, state: PuffState, side: Side) -> dict[str, PuffGear]:
        return {kind.id: state.tried.get(kind.id, kind.usual_gear) for kind in self._kinds_of(side)}

    def _idle_move(self, state: PuffState, side: Side) -> PuffMove:
        if state.phase == "gear":
            return PuffEquip(gear=self._picked(state, side))
        figure = min(_ready(state.figures, side), key=lambda figure: figure.stamina)
        return PuffGo(figure=figure.id, to=figure.square)

    def _equip(self, state: PuffState, side: Side, move: PuffEquip) -> PuffStep:
        require(move.gear.keys() == {kind.id for kind in self._kinds_of(side)}, "not-yours")
        for each in move.gear.values():
            require(each.armour in self.config.armours and each.weapon in self.config.weapons, "malformed")
        state = replace(state, tried=state.tried | move.gear)
        if not move.ready:
            require((tries := state.tries.get(side, 0)) < MOST_TRIES, "too-often")
            return Step(replace(state, tries=state.tries | {side: tries + 1}))
        gear = state.gear | move.gear
        if len(gear) < len(self.kinds):
            return Step(replace(state, gear=gear))
        figures: list[PuffFigure] = []
        for kind, rule in self.config.figures.items():
            stamina = _outfit(self.config, rule, gear[kind]).stamina
            for square in self.boards[state.board].marked(rule.letter):
                figures.append(
                    PuffFigure(
                        id=len(figures),
                        kind=kind,
                        side=rule.side,
                        gear=gear[kind],
                        square=square,
                        health=rule.health,
                        stamina=stamina,
                        most_stamina=stamina,
                        ready=True,
                    )
                )
        state = replace(state, gear=gear, figures=tuple(figures), phase="fight", turn=state.turn + 1)
        return Step(state, [PuffBegan(figures=state.figures)])

    def _go(self, state: PuffState, seat: int, go: PuffGo) -> PuffStep:
        side, dice = state.acting, replace(state.dice)
        skirmish = Skirmish(self.config, self.boards[state.board], state.figures, dice)
        skirmish.play(side, go)
        state = replace(state, dice=dice, figures=tuple(skirmish.figures.values()), turn=state.turn + 1)
        if all(figure.side == side for figure in state.figures):
            return Step(replace(state, phase="over", winner=side, victory="rout"), skirmish.events)
        skirmish.events += remarks(skirmish.events, seat)
        if not any(figure.ready for figure in state.figures):
            state = self._end_round(state, skirmish)
        acting = other(side) if _ready(state.figures, other(side)) else side
        return Step(replace(state, acting=acting), skirmish.events)

    def _end_round(self, state: PuffState, skirmish: Skirmish) -> PuffState:
        holder = skirmish.end_round()
        slices = {side: count + (side == holder) for side, count in state.slices.items()}
        state = replace(state, figures=tuple(skirmish.figures.values()), slices=slices)
        if holder and slices[holder] >= self.config.slices:
            return replace(state, phase="over", winner=holder, victory="pie")
        if state.round >= self.config.rounds:
            return replace(state, phase="over", winner=_leader(state), victory="time")
        if holder:
            skirmish.events += cues_for(SIDES.index(holder), "slice", "rival-slice")
        return replace(state, round=state.round + 1)


def _ready(figures: Sequence[PuffFigure], side: Side) -> list[PuffFigure]:
    return [figure for figure in figures if figure.side == side and figure.ready]


def _leader(state: PuffState) -> Side | None:
    """The side with more slices, or else with more health."""
    blue, red = ((state.slices[side], sum(f.health for f in state.figures if f.side == side)) for side in SIDES)
    return None if blue == red else "blue" if blue > red else "red"


def _outfit(config: PuffConfig, rule: FigureRule, gear: PuffGear) -> PuffOutfit:
    armour, weapon = config.armours[gear.armour], config.weapons[gear.weapon]
    return PuffOutfit(
        gear=gear,
        stamina=rule.stamina - armour.weight - weapon.weight,
        protection=armour.protection,
        damage=rule.attacks[0].damage + weapon.damage,
    )


def _describe(config: PuffConfig, kind: str, rule: FigureRule) -> PuffKind:
    gears = [PuffGear(armour=armour, weapon=weapon) for armour in config.armours for weapon in config.weapons]
    return PuffKind(
        id=kind,
        side=rule.side,
        rank=rule.rank,
        defence=rule.defence,
        health=rule.health,
        speed=rule.speed,
        attacks=tuple(convert(attack, PuffAttackCard, from_attributes=True) for attack in rule.attacks),
        outfits=tuple(_outfit(config, rule, gear) for gear in gears),
        usual_gear=gears[(len(gears) - 1) // 2],
    )
