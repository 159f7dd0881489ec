"""Works out which rules a save's fight is played by."""

from webapp.game.combat.fighters import hero_tricks
from webapp.game.combat.rules import FightRules
from webapp.game.content import NORMAL, Difficulty
from webapp.game.items.loadouts import fighter_in
from webapp.game.state import Fight
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation


def rules_of(now: Situation, fight: Fight) -> FightRules:
    content, gear = now.content, now.state.hero.worn.values()
    return FightRules(
        fighter_in(now, fight),
        now.foe(fight.enemy),
        content.game.tuning,
        now.state.bestiary[fight.enemy].losses,
        hero_tricks(content, fight.level, gear) if holds(now, content.game.fights.nerve) else (),
        _difficulty(now),
    )


def shows_evidence(now: Situation) -> bool:
    condition = now.content.game.fights.evidence
    return condition is not None and holds(now, condition)


def _difficulty(now: Situation) -> Difficulty:
    """The Wilds are always on Normal, since their depths are ranked."""
    return NORMAL if now.state.run else now.content.game.fights.difficulties.get(now.state.difficulty, NORMAL)
