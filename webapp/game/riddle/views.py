"""What a browser is shown of a riddle: an ordinary fight, and once that is over the rule in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from msgspec.structs import replace

from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS, Attack, ByAttack, beaten_by
from webapp.game.combat.enemies import Character, Cue, Enemy, Quirk
from webapp.game.combat.recording import Frame, RecordedStep
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.events import FightBegan, FightEnded, RoundPlayed
from webapp.game.riddle.config import RiddleConfig
from webapp.game.riddle.fight import RiddleFight
from webapp.game.state import Hero
from webapp.game.story.speech import HERO
from webapp.game.views.duel import bare_situation
from webapp.game.views.hero import hero_look, hero_moves
from webapp.game.views.stage import FOE_X, HERO_X
from webapp.game.views.types import ActorView, FighterView, FightView, Look, MoveView, StageView, WireStruct

STRANGER = "stranger"  # its actor
QUIP_EVERY = 3  # rounds, which leaves quiet to think in

_FACES: dict[str | None, tuple[str, str]] = {"won": ("happy", "hurt"), "lost": ("hurt", "happy")}
_ROUND_CUES: dict[str, Cue] = {"win": "hit", "loss": "lands", "draw": "draw"}
_ENDING_CUES: dict[str, Cue] = {"won": "lose", "lost": "win", "escaped": "flee"}


class RuleLine(WireStruct, frozen=True):
    when: str
    does: str
    picks: tuple[Attack, ...] = ()  # that `does` leads up to
    rounds: tuple[int, ...] = ()  # that it decided


def rule_in_words(text: Mapping[str, str], fight: RiddleFight) -> tuple[RuleLine, ...]:
    quirk, again = fight.riddle.rule, RiddleFight(fight.riddle, fight.rules.game)
    deciders = []
    for past in fight.rounds:
        deciders.append(again.deciding_rule())
        again.play(past.hero)

    def line(rule: Quirk) -> RuleLine:
        when = rule.when or ("otherwise" if quirk.otherwise else "always")
        kind = "fixed" if len(rule.pattern) == 1 else rule.kind
        return RuleLine(
            when=text[f"daily.when.{when}"],
            does=text[f"daily.does.{kind}"],
            picks=rule.pattern,
            rounds=tuple(number for number, decider in enumerate(deciders, 1) if decider == rule),
        )

    return tuple(map(line, quirk.rules))


@dataclass(frozen=True)
class RiddleScene:
    """Builds the views of a day's fight with the current art and words, which never affect its outcome."""

    content: Content
    config: RiddleConfig
    day: date

    def stage(self, ending: str | None = None) -> StageView:
        faces = _FACES.get(ending, ("idle", "idle"))
        look = self._stranger.look or Look(art=self.content.game.hero.art)
        look = replace(look, colours=look.colours | self.config.week[self.day.weekday()].colours)
        hero = hero_look(bare_situation(self.content, self._hero))
        actors = {HERO: ActorView(look=hero, x=HERO_X, facing="right", face=faces[0])}
        if ending != "escaped":
            actors[STRANGER] = ActorView(look=look, x=FOE_X, facing="left", face=faces[1])
        return StageView(art=self.config.stage, tune=self.config.tune, actors=actors)

    def step(self, fight: RiddleFight) -> RecordedStep:
        """The fight as it stands, with the events of its entrance or of its last round."""
        frame, health = Frame(self.stage(fight.ending), self.fight_view(fight)), self._health(fight)
        if not fight.rounds:
            began = FightBegan(stage=frame.stage, fight=frame.fight, sound="", quip=self._quip(fight, "enter"))
            return RecordedStep((began,), frame)
        last = fight.rounds[-1]
        speaks = not fight.ending and len(fight.rounds) % QUIP_EVERY == 0
        played = RoundPlayed(
            picks=(last.hero, last.foe),
            result=last.result,
            health=health,
            damage=int(last.result != "draw"),
            quip=self._quip(fight, _ROUND_CUES[last.result]) if speaks else "",
        )
        if not (ending := fight.ending):
            return RecordedStep((played,), frame)
        return RecordedStep((played, FightEnded(ending=ending, quip=self._quip(fight, _ENDING_CUES[ending]))), frame)

    def fight_view(self, fight: RiddleFight) -> FightView:
        content, (hearts, health) = self.content, self._health(fight)
        kit = hero_moves(bare_situation(content, self._hero), 1)
        ours = (MoveView(art=move.art, power=1, sound=move.sound, swing=move.swing) for move in kit.values())
        theirs = (MoveView(art=None, power=1, sound=content.game.sounds[attack]) for attack in ATTACKS)
        sword, shield, sorcery = map(beaten_by, ATTACKS)
        return FightView(
            hero=FighterView(
                actor=HERO,
                name=self._hero.name,
                level=1,
                health=hearts,
                full_health=fight.riddle.hearts,
                moves=ByAttack(*ours),
            ),
            foe=FighterView(
                actor=STRANGER,
                name=self._stranger.name,
                level=self.day.isoweekday(),
                health=health,
                full_health=fight.riddle.health,
                moves=ByAttack(*theirs),
            ),
            round=fight.position.round,
            ending=fight.ending,
            barred=None if fight.ending else fight.barred,
            evidence=True,
            history=history.encode(fight.rounds[-history.SHOWN_ROUNDS :]),
            beats=(sword, shield, sorcery),
        )

    @property
    def _stranger(self) -> Character | Enemy:
        return self.content.actor(self.config.stranger) or Character(self.content.game.hero.name)

    @property
    def _hero(self) -> Hero:
        worn = {slot: item for item in self.config.kit if (slot := self.content.items[item].slot)}
        return Hero(self.content.game.hero.name, worn=worn)

    @staticmethod
    def _health(fight: RiddleFight) -> tuple[int, int]:
        return fight.position.hero.health, fight.position.foe.health

    def _quip(self, fight: RiddleFight, cue: Cue) -> str:
        lines = self.config.quips.get(cue)
        return Dice(self.day.toordinal(), len(fight.rounds)).one_of(lines) if lines else ""
