"""Shows a duel as an ordinary fight, from one side. Neither pick is in the view until the round is played."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS, NOTHING, ByAttack, Result, beaten_by
from webapp.game.combat.rounds.blows import stakes
from webapp.game.combat.rounds.fighter import Fighter, FighterState
from webapp.game.combat.rounds.resolution import damage_if_won, is_reversed
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.duels.appearance import Appearance, DuelAppearance
from webapp.game.duels.duel import Duel, DuelRound, SeenDuel, Side
from webapp.game.events import Event, FightBegan, FightEnded, Fired, RoundPlayed
from webapp.game.state import Hero, State
from webapp.game.story.speech import HERO
from webapp.game.turn import Situation
from webapp.game.views.fight import backlash, with_lasting_rules
from webapp.game.views.hero import hero_look, hero_moves, hero_view
from webapp.game.views.stage import FOE_X, HERO_X
from webapp.game.views.types import ActorView, FighterView, FightView, Look, StageView, View
from webapp.game.vocabulary import Ending

RIVAL = "rival"  # the other side's actor
_OPPOSITE: dict[Result, Result] = {"win": "loss", "loss": "win", "draw": "draw"}
_FACES: dict[Ending | None, tuple[str, str]] = {"won": ("happy", "hurt"), "lost": ("hurt", "happy")}


def bare_situation(content: Content, hero: Hero) -> Situation:
    """Wraps a hero in an empty state, for the views that need only the hero."""
    return Situation(content, State(content.hash, Dice(0), hero, "", "", ""))


def look_of(content: Content, side: Side) -> Look:
    partner = content.actor(content.duels.partner or "") if side.is_bot else None
    return (partner and partner.look) or hero_look(bare_situation(content, side.hero))


def name_of(text: Mapping[str, str], side: Side, name: str) -> str:
    return name or text["duellist.bot" if side.is_bot else "duellist.hidden"]


def setting_of(content: Content, duel: Duel) -> DuelAppearance:
    def appearance(side: Side) -> Appearance:
        now = bare_situation(content, side.hero)
        return Appearance(replace(hero_view(now), name=""), look_of(content, side), hero_moves(now, now.level))

    terms, world = content.duels, content.maps[content.game.world]
    first, second = map(appearance, duel.sides)
    evidence = content.game.fights.evidence is not None
    return DuelAppearance(terms.stage or world.stage, terms.tune or world.tune, (first, second), evidence=evidence)


@dataclass(frozen=True)
class DuelViewBuilder:
    content: Content
    text: Mapping[str, str]
    duel: Duel
    names: tuple[str, str]  # by seat; empty for a hidden one or a bot
    seen: SeenDuel

    @cached_property
    def setting(self) -> DuelAppearance:
        return self.duel.setting or setting_of(self.content, self.duel)

    @property
    def version(self) -> int:
        return self.seen.round + self._broken_off

    def frame(self) -> tuple[View, tuple[Event, ...]]:
        """The present view, and the events that led to it from the version before."""
        states, rounds = self.duel.replay_rounds(self.seen.rounds)
        stage, fight = self._stage(), self._fight(states)
        played = [self._played(each) for each in rounds[-history.SHOWN_ROUNDS :]]
        if self.setting.evidence:
            fight = self._with_evidence(fight, states, played)
        events: list[Event] = []
        if self.version == 1:
            events.append(FightBegan(stage=stage, fight=fight, sound=""))
        if played and any(self.seen.rounds[-1]) and not self._broken_off:
            events.append(played[-1])
        if fight.ending:
            events.append(FightEnded(ending=fight.ending))
        hero = replace(self.setting.appearances[self.seen.seat].hero, name=fight.hero.name)
        return View(screen="combat", hero=hero, ahead=(), stage=stage, fight=fight), tuple(events)

    def frames(self) -> list[tuple[View, tuple[Event, ...]]]:
        """Returns the view and events of every version so far."""
        earlier = (SeenDuel(self.seen.seat, self.seen.rounds[:played]) for played in range(self.version - 1))
        pinned = self.content, self.text, self.duel, self.names
        return [DuelViewBuilder(*pinned, seen).frame() for seen in (*earlier, self.seen)]

    @property
    def _broken_off(self) -> bool:
        """Whether the duel ended between two rounds."""
        return self.seen.verdict is not None and self.seen.verdict.cause in ("ran", "left", "server")

    @property
    def _ending(self) -> Ending | None:
        if (verdict := self.seen.verdict) is None or verdict.loser is None:
            return None
        return "won" if verdict.loser != self.seen.seat else "ran" if verdict.cause == "ran" else "lost"

    def _stage(self) -> StageView:
        own, other = (self.setting.appearances[index].look for index in (self.seen.seat, 1 - self.seen.seat))
        faces = _FACES.get(self._ending, ("idle", "idle"))
        actors = {
            HERO: ActorView(look=own, x=HERO_X, facing="right", face=faces[0]),
            RIVAL: ActorView(look=other, x=FOE_X, facing="left", face=faces[1]),
        }
        if self._ending == "ran":
            del actors[HERO]
        return StageView(art=self.setting.stage, tune=self.setting.tune, actors=actors)

    def _fight(self, states: tuple[FighterState, FighterState]) -> FightView:
        fighters, number, under_way = self.duel.fighters, self.seen.round, self.seen.verdict is None
        return FightView(
            hero=self._fighter(HERO, self.seen.seat, states[self.seen.seat]),
            foe=self._fighter(RIVAL, 1 - self.seen.seat, states[1 - self.seen.seat]),
            round=number if under_way else self.version - 1,
            ending=self._ending,
            reversed_triangle=under_way and is_reversed(fighters, number),
            stakes=stakes(fighters, number) if under_way else 1,
        )

    def _with_evidence(
        self, view: FightView, states: tuple[FighterState, FighterState], played: list[RoundPlayed]
    ) -> FightView:
        """Adds the last picks, and what each attack beats and would deal. Only finished rounds are read."""
        number = self.seen.round
        hero, foe = self.duel.fighters[self.seen.seat], self.duel.fighters[1 - self.seen.seat]
        ours, theirs = states[self.seen.seat], states[1 - self.seen.seat]

        def with_damage(shown: FighterView, pair: tuple[Fighter, Fighter], *now: FighterState) -> FighterView:
            damage = damage_if_won(pair, (now[0], now[1]), number, self.duel.rulebook)
            full = damage_if_won(pair, (now[0], replace(now[1], struck=True)), number, self.duel.rulebook)
            return replace(shown, damage=damage, unblocked=None if full == damage else full)

        costs = backlash((hero, foe), (ours, theirs), number, self.duel.rulebook)
        armour = None if foe.mitigation == NOTHING else foe.mitigation
        sword, shield, sorcery = (beaten_by(each, reversed_triangle=view.reversed_triangle) for each in ATTACKS)
        return replace(
            view,
            hero=with_damage(replace(view.hero, backlash=costs), (hero, foe), ours, theirs),
            foe=with_damage(replace(view.foe, mitigation=armour), (foe, hero), theirs, ours),
            evidence=True,
            history=history.encode(history.PastRound(*each.picks, each.result) for each in played),
            beats=(sword, shield, sorcery),
        )

    def _fighter(self, actor: str, index: int, state: FighterState) -> FighterView:
        side, fighter = self.duel.sides[index], self.duel.fighters[index]
        appearance = self.setting.appearances[index]
        view = FighterView(
            actor=actor,
            name=name_of(self.text, side, self.names[index]),
            level=appearance.hero.level,
            health=state.health,
            full_health=fighter.health,
            moves=ByAttack(*(replace(appearance.moves[attack], power=fighter.power[attack]) for attack in ATTACKS)),
            stored=state.stored,
        )
        return with_lasting_rules(view, fighter, state, self.seen.round, self.duel.rulebook)

    def _played(self, made: DuelRound) -> RoundPlayed:
        own, other, played = self.seen.seat, 1 - self.seen.seat, made.round
        return RoundPlayed(
            picks=(made.picks[own], made.picks[other]),
            result=_OPPOSITE[played.result] if own else played.result,
            health=(played.states[own].health, played.states[other].health),
            damage=played.blow.damage,
            mitigated=played.blow.mitigated,
            midway=played.midway and (played.midway[own], played.midway[other]),
            fired=tuple(
                Fired(
                    who="hero" if f.side == own else "foe",
                    name=f.effect.name,
                    do=f.effect.do,
                    amount=f.amount,
                    late=f.late,
                )
                for f in played.fired_effects
            ),
        )
