"""Works out which rules a save's fight is played by."""

from webapp.game.combat.fighters import hero_tricks
from webapp.game.combat.rules import FightRules
from webapp.game.content import NORMAL
from webapp.game.items.loadouts import fighter_in
from webapp.game.state import Fight
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation


def rules_of(now: Situation, fight: Fight) -> FightRules:
    content, gear = now.content, now.state.hero.worn.values()
    if now.state.run:  # always on Normal, since the Wilds are ranked
        return FightRules(fighter_in(now, fight), now.foe(fight.enemy), content.game.tuning)
    return FightRules(
        fighter_in(now, fight),
        now.foe(fight.enemy),
        content.game.tuning,
        now.state.bestiary[fight.enemy].losses,
        hero_tricks(content, fight.level, gear) if holds(now, content.game.fights.nerve) else (),
        content.game.fights.difficulties.get(now.state.difficulty, NORMAL),
    )


def shows_evidence(now: Situation) -> bool:
    condition = now.content.game.fights.evidence
    return now.state.run is not None or (condition is not None and holds(now, condition))
