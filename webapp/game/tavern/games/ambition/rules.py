"""Ambition as a match: choosing in secret, ending a turn, and what each seat may know."""

from collections import Counter
from typing import assert_never, cast

from webapp.game.dice import Dice
from webapp.game.matches.rules import MatchResult, Step
from webapp.game.tavern.games.ambition import cues, promises, race, talk
from webapp.game.tavern.games.ambition.config import AmbitionConfig, Character
from webapp.game.tavern.games.ambition.messages import (
    AmbitionAnswer,
    AmbitionAnswered,
    AmbitionOption,
    AmbitionOutcome,
    AmbitionPlay,
    AmbitionRacer,
    AmbitionRecord,
    AmbitionSaid,
    AmbitionSay,
    AmbitionTurn,
    AmbitionView,
    Move,
)
from webapp.game.tavern.games.ambition.plain_bots import PLAIN_BOTS, plain_move
from webapp.game.tavern.games.ambition.regulars import regular_move
from webapp.game.tavern.games.ambition.state import SEATS, AmbitionState, Player
from webapp.game.tavern.games.ambition.vocabulary import Card
from webapp.game.tavern.table_game import Cue
from webapp.game.turn import require

Event = AmbitionSaid | AmbitionAnswered | AmbitionTurn | Cue

FEATS = ("first-in-good-faith",)
GOOD_FAITH = 3  # promises kept, with none broken


class AmbitionRules:
    def __init__(self, config: AmbitionConfig) -> None:
        self.config = config

    def set_up(self, seed: int) -> AmbitionState:
        dice = Dice(seed)
        hands = [tuple(self._draw(dice) for _ in range(self.config.hand)) for _ in range(SEATS)]
        return AmbitionState(dice, tuple(map(Player, hands)))

    def turn(self, state: AmbitionState) -> int:
        return state.turn

    def waiting_for(self, state: AmbitionState) -> list[int]:
        return [] if state.over else [seat for seat in state.racing() if not state.players[seat].choice]

    def apply(self, state: AmbitionState, seat: int, move: Move) -> Step[AmbitionState, Event]:
        require(not state.over and seat in state.racing(), "not-now")
        state = state.copy()
        match move:
            case AmbitionPlay():
                require(move in race.legal_plays(state, seat), "no-way")
                state.players[seat].choice = move
                state.players[seat].reconsider = False
                return Step(state) if self.waiting_for(state) else self._end_turn(state)
            case AmbitionSay():
                said = talk.say(state, seat, move, self.config)
                return Step(state, [said, *cues.after_saying(said)])
            case AmbitionAnswer():
                answered = talk.answer(state, seat, move)
                return Step(state, [answered, *cues.after_answering(answered)])
            case _:
                assert_never(move)

    def time_out(self, state: AmbitionState) -> Step[AmbitionState, Event]:
        """Whoever has not chosen plays for the Greater Good, as true to their word as their hand allows."""
        state = state.copy()
        for seat in self.waiting_for(state):
            harmless = [option for option in self._options(state, seat) if option.play.way == "good"]
            state.players[seat].choice = max(harmless, key=lambda option: option.keeps - option.breaks).play
        return self._end_turn(state)

    def view(self, state: AmbitionState, seat: int) -> AmbitionView:
        me = state.players[seat]
        playing = not state.over and me.home_on is None
        return AmbitionView(
            seat=seat,
            turn=state.turn,
            turns=self.config.turns,
            goal=self.config.goal,
            slopes=self.config.slopes,
            racers=tuple(
                AmbitionRacer(
                    space=player.space,
                    record=player.record,
                    ready=player.choice is not None,
                    addressed=player.addressed,
                    home_on=player.home_on,
                    place=_place(state, player),
                )
                for player in state.players
            ),
            hand=me.hand if playing else (),
            options=self._options(state, seat) if playing else (),
            openings=tuple(talk.openings(state, seat, self.config)) if playing else (),
            offers=state.offers,
            promises=state.promises,
            memories=tuple(memory for memory in state.memories if seat in (memory.by, memory.to)),
            choice=me.choice,
            reconsider=me.reconsider and me.choice is not None,
            last=state.last,
            betrayals=state.betrayals if state.over else (),
            over=state.over,
        )

    def bot_move(self, view: AmbitionView, strategy: str, dice: Dice) -> Move | None:
        if not view.options:
            return None
        if strategy in PLAIN_BOTS:
            return plain_move(view, PLAIN_BOTS[strategy], dice)
        return regular_move(view, self.config.temperaments[cast(Character, strategy)], dice)

    def result(self, state: AmbitionState) -> MatchResult | None:
        if not state.over:
            return None
        return MatchResult(tuple(seat for seat, player in enumerate(state.players) if player.home_on))

    def _draw(self, dice: Dice) -> Card:
        return dice.weighted(list(self.config.deck), list(self.config.deck.values()))

    def _options(self, state: AmbitionState, seat: int) -> tuple[AmbitionOption, ...]:
        payoffs = self.config.payoffs
        mine = [promise for promise in state.promises if promise.by == seat]
        return tuple(
            AmbitionOption(
                play=play,
                steps=race.steps_of(play, payoffs),
                spoilt_steps=race.steps_of(play, payoffs, spoilt=True) if play.card == "quandary" else None,
                keeps=any(promises.is_kept(each, play, state) for each in mine if each.duty in promises.DEBTS),
                breaks=any(promises.is_kept(each, play, state) is False for each in mine),
            )
            for play in race.legal_plays(state, seat)
        )

    def _end_turn(self, state: AmbitionState) -> Step[AmbitionState, Event]:
        before = state.copy()
        plays = {seat: player.choice for seat, player in enumerate(state.players) if player.choice}
        outcomes = race.outcomes_of(plays, {seat: state.players[seat].space for seat in plays}, self.config)
        for outcome in outcomes:
            self._move_and_draw(state, outcome)
        state.last = AmbitionTurn(turn=state.turn, outcomes=outcomes, verdicts=promises.settle(state, plays))
        _record(state, state.last)
        state.offers = ()
        state.over = not state.racing() or state.turn == self.config.turns
        if state.over:
            state.promises = ()
        else:
            state.turn += 1
        return Step(state, [state.last, *cues.after_turn(state.last, before, self.config.goal)])

    def _move_and_draw(self, state: AmbitionState, outcome: AmbitionOutcome) -> None:
        player = state.players[outcome.seat]
        # The new card takes the old one's place, so that the others do not shift under a finger.
        at = player.hand.index(outcome.play.card)
        player.hand = (*player.hand[:at], self._draw(state.dice), *player.hand[at + 1 :])
        player.space = outcome.end
        player.choice, player.said = None, ()
        player.reconsider = player.addressed = False
        if outcome.end == self.config.goal:
            player.home_on = state.turn


def _record(state: AmbitionState, turn: AmbitionTurn) -> None:
    """Adds a turn to the players' records, and to what they remember of each other."""
    state.betrayals += tuple(verdict for verdict in turn.verdicts if not verdict.kept)
    for verdict in turn.verdicts:
        for other in verdict.to:
            state.remember(verdict.by, other, "kept" if verdict.kept else "betrayed")
    for outcome in turn.outcomes:
        seat, play, player = outcome.seat, outcome.play, state.players[outcome.seat]
        if play.target is not None:
            state.remember(seat, play.target, "helped" if play.card == "help" else "hurt")
        if play.way == "good":
            for grabber in outcome.spoilt_by:
                state.remember(grabber, seat, "crossed")
        faith = Counter(verdict.kept for verdict in turn.verdicts if verdict.by == seat)
        aimed = play.card if play.target is not None else None
        player.record = AmbitionRecord(
            kept=player.record.kept + faith[True],
            broken=player.record.broken + faith[False],
            helps=player.record.helps + (aimed == "help"),
            hurts=player.record.hurts + (aimed == "hurt"),
            grabs=player.record.grabs + race.is_grab(play),
        )


def _place(state: AmbitionState, player: Player) -> int | None:
    if player.home_on is None:
        return None
    return 1 + sum(other.home_on is not None and other.home_on < player.home_on for other in state.players)


def feats_of(state: AmbitionState, seat: int) -> frozenset[str]:
    player = state.players[seat]
    is_faithful = player.record.kept >= GOOD_FAITH and not player.record.broken
    return frozenset(FEATS if is_faithful and _place(state, player) == 1 else ())
