"""Works out which rules a save's fight is played by."""

from webapp.game.combat.fighters import hero_tricks
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.combat.rules import FightRules
from webapp.game.combat.tricks import Trick
from webapp.game.content import NORMAL, Content
from webapp.game.content_cache import cached_per_content
from webapp.game.items.loadouts import fighter_in
from webapp.game.state import Fight
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation
from webapp.game.vocabulary import DifficultyLevel


def rules_of(now: Situation, fight: Fight) -> FightRules:
    content, state, hero = now.content, now.state, fighter_in(now, fight)
    if state.run:  # always on Normal, since the Wilds are ranked
        return FightRules(hero, now.foe(fight.enemy), content.game)
    tricks = (
        hero_tricks(content, fight.level, state.hero.worn.values()) if holds(now, content.game.fights.nerve) else ()
    )
    losses = state.bestiary[fight.enemy].losses
    return _story_rules(content, hero, fight.enemy, fight.unlocked, losses, tricks, state.difficulty)


@cached_per_content
def _story_rules(
    content: Content,
    hero: Fighter,
    enemy: str,
    unlocked: tuple[int, ...],
    losses: int,
    tricks: tuple[Trick, ...],
    level: DifficultyLevel,
) -> FightRules:
    difficulty = content.game.fights.difficulties.get(level, NORMAL)
    return FightRules(hero, content.enemies[enemy].unlocking(unlocked), content.game, losses, tricks, difficulty)


def shows_evidence(now: Situation) -> bool:
    condition = now.content.game.fights.evidence
    return now.state.run is not None or (condition is not None and holds(now, condition))
