"""The rules of a fight as pure steps from one position to the next, shared by the engine and the balance solver.

A round has three parts: the enemy's pick is drawn from `odds`, `draw_hint` decides what the player is shown, and
`step` plays the two picks. Before `step`, the hero may `use_trick`, and for a peek also get a better hint from `peek`.
The engine rolls dice where there is chance, and the solver takes every branch.
"""

from math import prod
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat import enemy_ai
from webapp.game.combat.attacks import ATTACKS, Attack, ByAttack, beaten_by
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.enemy_ai import LastRound, Odds
from webapp.game.combat.fighters import enemy_fighter
from webapp.game.combat.rounds.blows import stakes
from webapp.game.combat.rounds.fighter import Fighter, FighterState
from webapp.game.combat.rounds.resolution import Round, damage_if_won, is_reversed, resolve_round
from webapp.game.combat.tricks import FULL_NERVE, INSTANT, Trick
from webapp.game.content import NORMAL, Difficulty, Game
from webapp.game.dice import Chance
from webapp.game.vocabulary import ShortHabit


class Position(Struct, frozen=True, cache_hash=True, gc=False):
    """Everything that one round passes on to the next."""

    hero: FighterState
    foe: FighterState
    round: int = 1  # the one about to be played
    phase: int = 0
    last: LastRound | None = None


class Hint(Struct, frozen=True):
    """What the player is shown about the coming round."""

    tell: Attack | None = None  # the enemy will pick this
    ruled_out: Attack | None = None  # the enemy will not pick this
    barred: Attack | None = None  # the hero may not pick this
    wavers: bool = False  # the enemy itself shows the two attacks that are not ruled out
    guarded: Attack | None = None  # the enemy has more armour against this


def _has_use(trick: Trick, fighter: Fighter, state: FighterState) -> bool:
    """A fighter arms one trick at a time, and heals only when hurt."""
    if trick.do == "heal":
        return state.health < fighter.health
    return trick.do in INSTANT or not fighter.trick(state.armed)


def _after_trick(trick: Trick, fighter: Fighter, state: FighterState) -> FighterState:
    health = min(state.health + trick.amount, fighter.health) if trick.do == "heal" else state.health
    return replace(state, health=health, nerve=0, armed=state.armed if trick.do in INSTANT else trick.do)


class FightRules:
    """The rules for one hero, with these tricks, against one enemy who has beaten them `losses` times."""

    def __init__(
        self,
        hero: Fighter,
        enemy: Enemy,
        game: Game,
        losses: int = 0,
        tricks: tuple[Trick, ...] = (),
        difficulty: Difficulty = NORMAL,
    ) -> None:
        self.hero = replace(hero, tricks=tricks) if tricks else hero
        self.enemy, self.losses, self.difficulty = enemy, losses, difficulty
        self.game, self.tuning, self.rulebook = game, game.tuning, game.rulebook
        self._foes: dict[tuple[int, Attack | None], Fighter] = {}
        self._remembered = max(stance.picks_remembered for stance in enemy.stances)
        self._least_health = [enemy.least_health(phase, hard=difficulty.hard) for phase in range(len(enemy.stances))]

    @property
    def start(self) -> Position:
        return self.in_due_phase(Position(FighterState(self.hero.health), FighterState(self.enemy.health)))

    def phases_due(self, position: Position) -> list[int]:
        """The later phases that are due. The last of them begins, and healing never undoes a phase."""
        share = position.hero.health / self.hero.health
        due = self.enemy.phases_due(position.foe.health, share, position.round, hard=self.difficulty.hard)
        return [phase for phase in due if phase > position.phase]

    def in_due_phase(self, position: Position) -> Position:
        """Moves on to any phase that is due. The enemy starts its pattern again, and drops a trick that it has lost."""
        if len(self.enemy.stances) == 1 or not (due := self.phases_due(position)):
            return position
        foe = position.foe if self.foe(due[-1]).trick(position.foe.armed) else replace(position.foe, armed=None)
        last = position.last and replace(position.last, beat=0, knocks=0)
        return Position(position.hero, foe, position.round, due[-1], last)

    def foe(self, phase: int, guarded: Attack | None = None) -> Fighter:
        if (phase, guarded) not in self._foes:
            foe, stance = enemy_fighter(self.enemy, phase, self.hero), self.enemy.stances[phase]
            self._foes[phase, guarded] = replace(
                foe,
                mitigation=ByAttack(*(foe.mitigation[each] + stance.guards * (each == guarded) for each in ATTACKS)),
                tricks=(stance.trick,) if stance.trick else (),
                force=self.difficulty.damage,
            )
        return self._foes[phase, guarded]

    def beats(self, phase: int, round_number: int, attack: Attack) -> Attack:
        """The attack that this one beats in that round."""
        return beaten_by(attack, reversed_triangle=is_reversed((self.hero, self.foe(phase)), round_number))

    def tosses(self, phase: int, round_number: int) -> bool:
        """Whether the enemy picks at random in that round, so that knowing its rule is no help."""
        every = self.enemy.stances[phase].tosses
        return every is not None and round_number % every == 0

    def odds(self, position: Position, expected: Attack | None = None) -> Odds:
        """The chance of each enemy pick. `expected` is the hero's pick that their habits suggest."""
        if self.tosses(position.phase, position.round):
            return enemy_ai.EVEN
        hurt = enemy_ai.is_hurt(self.enemy, position.foe.health)
        return enemy_ai.odds(self.enemy.stances[position.phase], position.last, hurt, expected, self._answer(position))

    def spotted(self, position: Position) -> ShortHabit | None:
        """The habit of the hero's that the enemy shows, and counters, this round."""
        found = self._habit(position)
        return found[0] if found else None

    def _habit(self, position: Position) -> tuple[ShortHabit, Attack] | None:
        found = enemy_ai.spot_habit(self.enemy.stances[position.phase], position.last)
        return None if not found or self.tosses(position.phase, position.round) else found

    def _answer(self, position: Position) -> Attack | None:
        if not (found := self._habit(position)):
            return None
        return next(each for each in ATTACKS if self.beats(position.phase, position.round, each) == found[1])

    def rule_odds(self, position: Position) -> Odds | None:
        """The odds that the enemy's rule alone gives, or None if no rule applies this round."""
        if self.tosses(position.phase, position.round):
            return None
        if answer := self._answer(position):
            return enemy_ai.always(answer)
        quirk, hurt = self.enemy.stances[position.phase].quirk, enemy_ai.is_hurt(self.enemy, position.foe.health)
        return enemy_ai.quirk_odds(quirk, position.last, hurt) if quirk else None

    def is_feint(self, position: Position, plan: Attack) -> bool:
        """Whether this pick breaks the enemy's rule."""
        odds = self.rule_odds(position)
        return odds is not None and not odds[ATTACKS.index(plan)]

    def has_restarted(self, before: Position, after: Position) -> bool:
        """Whether the round between these positions made the enemy begin its pattern again."""
        quirk, last = self.enemy.stances[before.phase].quirk, after.last
        forgets = quirk is not None and quirk.forgets is not None and before.phase == after.phase
        return forgets and last is not None and last.result == "win" and not last.knocks and after.foe.health > 0

    def draw_hint(self, phase: int, round_number: int, plan: Attack, dice: Chance) -> Hint:
        """Decides what the player is shown, once the enemy has committed to `plan`."""
        stance = self.enemy.stances[phase]
        tells = dice.chance(enemy_ai.tell_chance(self.enemy, stance, self.losses, self.tuning, self.difficulty.tells))
        wavers = not tells and (self.tosses(phase, round_number) or (stance.wavers > 0 and dice.chance(stance.wavers)))
        unplanned = [attack for attack in ATTACKS if attack != plan]
        ruled_out = dice.one_of(unplanned) if wavers or self.hero.due("rule-out", round_number) else None
        return Hint(
            tell=plan if tells else None,
            ruled_out=ruled_out,
            barred=dice.one_of(ATTACKS) if self.foe(phase).due("rule-out", round_number) else None,
            wavers=wavers,
            # Only the attack that is ruled out beats this one, so it cannot lose.
            guarded=self.beats(phase, round_number, ruled_out) if wavers and ruled_out and stance.guards else None,
        )

    def has_use(self, position: Position, hint: Hint, trick: Trick) -> bool:
        """Whether the hero's trick would do anything now."""
        return hint.tell is None if trick.do == "peek" else _has_use(trick, self.hero, position.hero)

    def ready_tricks(self, position: Position, hint: Hint) -> list[Trick]:
        """The tricks that the hero may use before this round's pick."""
        full = position.hero.nerve >= FULL_NERVE
        return [trick for trick in self.hero.tricks if full and self.has_use(position, hint, trick)]

    def use_trick(self, position: Position, trick: Trick) -> Position:
        return replace(position, hero=_after_trick(trick, self.hero, position.hero))

    def peek(self, hint: Hint, plan: Attack, dice: Chance) -> Hint:
        """Rules out one more attack. If one was out already, that leaves a tell."""
        if hint.ruled_out:
            return replace(hint, tell=plan, wavers=False)
        return replace(hint, ruled_out=dice.one_of([attack for attack in ATTACKS if attack != plan]))

    def stakes(self, position: Position) -> int:
        """What this round's blow is multiplied by, whoever lands it."""
        fighters = self.hero, self.foe(position.phase)
        armed = fighters[0].trick(position.hero.armed), fighters[1].trick(position.foe.armed)
        return stakes(fighters, position.round) * prod(
            trick.amount for trick in armed if trick and trick.do == "double"
        )

    def damage(
        self, position: Position, guarded: Attack | None = None, element_known: bool = True
    ) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
        """What each of the hero's attacks, and each of the enemy's, would deal if it won this round."""
        foe, number = self.foe(position.phase, guarded), position.round
        target = foe if element_known else replace(foe, element=None)
        dealt = damage_if_won((self.hero, target), (position.hero, position.foe), number, self.rulebook)
        if (most := self.most_damage(position)) is not None:
            dealt = min(dealt[0], most), min(dealt[1], most), min(dealt[2], most)
        return dealt, damage_if_won((foe, self.hero), (position.foe, position.hero), number, self.rulebook)

    def most_damage(self, position: Position) -> int | None:
        """The most that the enemy can lose this round, if more would skip its next phase."""
        least = self._least_health[position.phase]
        return max(position.foe.health - least, 0) if least else None

    def _stop_at_next_phase(self, position: Position, played: Round) -> Round:
        (hero, foe), most = played.states, self.most_damage(position)
        if most is None:
            return played
        foe = replace(foe, health=max(foe.health, position.foe.health - most))
        blow = replace(played.blow, damage=min(played.blow.damage, most)) if played.result == "win" else played.blow
        midway = played.midway and (played.midway[0], max(played.midway[1], position.foe.health - most))
        return replace(played, states=(hero, foe), blow=blow, midway=midway)

    def draws_feed(self, position: Position) -> bool:
        """Whether a draw would do the enemy good, apart from filling its Nerve."""
        shoves = position.foe.armed == "shove" and position.hero.armed != "shove"
        return shoves or any(effect.when == "draw" for effect in self.foe(position.phase).effects)

    def step(
        self, position: Position, pick: Attack, plan: Attack, guarded: Attack | None = None
    ) -> tuple[Position, Round]:
        """Plays the hero's `pick` against the enemy's `plan`. Returns the next position and what happened.

        An enemy whose Nerve is then full has used its trick in that position, so the hero picks in the knowledge.
        """
        played = self.resolve(position.phase, (position.hero, position.foe), (pick, plan), position.round, guarded)
        played = self._stop_at_next_phase(position, played)
        before = position.last
        earlier = (*before.earlier, before.hero)[-self._remembered :] if before and self._remembered else ()
        last = LastRound(pick, plan, played.result, earlier=earlier)
        last = enemy_ai.advance_pattern(self.enemy.stances[position.phase], before, last)
        after = self.in_due_phase(Position(*played.states, position.round + 1, position.phase, last))
        phase, foe = after.phase, after.foe
        trick = self.enemy.stances[phase].trick
        if trick and foe.nerve >= FULL_NERVE and not self.ending(after) and _has_use(trick, self.foe(phase), foe):
            after = replace(after, foe=_after_trick(trick, self.foe(phase), foe))
        return after, played

    def resolve(
        self,
        phase: int,
        states: tuple[FighterState, FighterState],
        picks: tuple[Attack, Attack],
        round_number: int,
        guarded: Attack | None = None,
    ) -> Round:
        """Works out the damage and effects of a round. It is apart from `step` so that the solver can cache it."""
        return resolve_round((self.hero, self.foe(phase, guarded)), states, picks, round_number, self.rulebook)

    def ending(self, position: Position) -> Literal["won", "lost", "escaped"] | None:
        """How the fight has ended, or None while it goes on."""
        if not position.foe.health:
            return "won"
        if not position.hero.health:
            return "lost"
        return "escaped" if self.enemy.flees_after and position.round > self.enemy.flees_after else None
