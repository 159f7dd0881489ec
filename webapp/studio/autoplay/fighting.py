"""How the bot fights: it shows each round to a model player, and does what that decides."""

from random import Random

from msgspec.structs import replace

from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.setup import rules_of
from webapp.game.commands import Command, Pick, RunAway, SetDifficulty, UseTrick
from webapp.game.state import Fight
from webapp.game.turn import Situation
from webapp.game.views.fight import fight_view
from webapp.studio.balance.fight_model import MOST_ROUNDS
from webapp.studio.balance.strategies import Player

PATIENCE = 4  # losses to one enemy, after which the bot fights it on Story


class FightPicker:
    def __init__(self, player: Player, dice: Random) -> None:
        self._player, self._dice, self._strategy = player, dice, player.begin()
        self._eased = False

    def answer(self, now: Situation, fight: Fight) -> Command:
        if fight.round > MOST_ROUNDS:
            return RunAway()
        if fight.round == 1:
            self._strategy = self._player.begin()
            if change := self._change_of_difficulty(now, fight):
                return change
        rules, view = rules_of(now, fight), fight_view(now, fight)
        if self._player.knows_enemy or not view.evidence:
            # Where the screen leaves out past picks and damage, a player can still note them down.
            known = self._player.knows_enemy or view.foe.element is not None
            dealt, taken = rules.damage(fight.position, fight.guarded, element_known=known)
            view = replace(
                view,
                hero=replace(view.hero, damage=dealt),
                foe=replace(view.foe, damage=taken),
                history=history.encode(fight.history),
                draws_feed=rules.draws_feed(fight.position),
            )
        decision = self._strategy(view, rules.odds(fight.position, now.state.habits.streak_pick(rules.tuning)))
        return UseTrick(decision.trick) if decision.trick else Pick(self._dice.choices(ATTACKS, decision.picks)[0])

    def _change_of_difficulty(self, now: Situation, fight: Fight) -> Command | None:
        known = now.state.bestiary[fight.enemy]
        stuck = known.losses >= PATIENCE and not known.beaten and "story" in now.content.game.fights.difficulties
        if stuck == self._eased:
            return None
        self._eased = stuck
        return SetDifficulty("story" if stuck else "normal")
