"""An enemy as it is met in one run: with the depth's numbers, and with rules that the seed has dealt it."""

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.combat.enemies import Cue, Enemy, Quirk, Stance
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.story.script import Actions
from webapp.game.vocabulary import Role
from webapp.game.wilds.config import Champion
from webapp.game.wilds.generation import dice_for, shuffled, wilds_of

MOST_HEALTH = 999
LEAST_STRENGTH = 50
ORDINARY = Champion(health=100, pay=100, size=100, tells=0)
PARTING_CUES: tuple[Cue, ...] = ("win", "lose")  # an enemy's other quips may hint at the rule that it has elsewhere


@cached_per_content
def scaled_enemy(content: Content, enemy_id: str, seed: str, tier: int, depth: int, role: Role | None) -> Enemy:
    """Returns the enemy without the story's drops, prizes and flags. It never flees."""
    wilds = wilds_of(content)
    foes, level, harder = wilds.foes, wilds.level_at(depth), wilds.up_to_tier(tier)
    rank = wilds.champion(role) or ORDINARY
    health = min(max(round(foes.health.at(level) * rank.health * (100 + harder.health) / 100**2), 1), MOST_HEALTH)
    enemy = _without_story(content.enemies[enemy_id])
    if enemy_id not in wilds.bosses:
        enemy = _without_rules(content, enemy, rank)
    mean = foes.power.at(level) * rank.power * (100 + harder.power) / 100**2
    might = mean * len(ATTACKS) / (sum(enemy.stances[0].power.values()) or 1)
    dice = dice_for(seed, f"rules {enemy_id}")
    rules = shuffled(dice, _rules_to_deal(content))

    def grown(phase: int, stance: Stance) -> Stance:
        if not (quirk := stance.quirk) and rules:
            quirk = rules[phase % len(rules)]
        return replace(
            stance,
            quirk=quirk and _with_feints(quirk, harder.feints),
            weights=stance.weights if quirk else ByAttack(*shuffled(dice, stance.weights.values())),
            power=stance.power if stance.mirrors else _stronger(stance.power, might),
            at=stance.at * health // enemy.health,
            tells=max(stance.tells, rank.tells),
            size=stance.size and round(stance.size * rank.size / 100, 2),
            name=stance.name and rank.name.replace("{foe}", stance.name),
            adapts=0,  # it reads habits from outside the run
        )

    return replace(
        enemy,
        name=rank.name.replace("{foe}", enemy.name),
        look=replace(enemy.look, size=round(enemy.look.size * rank.size / 100, 2)),
        level=level,
        health=health,
        stances=tuple(grown(*each) for each in enumerate(enemy.stances)),
        xp=round(foes.xp.at(level) * rank.pay / 100),
        coins=round(foes.coins.at(level) * rank.pay / 100),
        boss=False,
        flees_after=None,
        drops=(),
        prizes=(),
        then=Actions(),
    )


def _without_story(enemy: Enemy) -> Enemy:
    """Takes away the phases that read the save, and the scenes of the rest."""
    return replace(enemy, stances=tuple(replace(stance, scene=None) for stance in enemy.stances if not stance.when))


def _without_rules(content: Content, enemy: Enemy, rank: Champion) -> Enemy:
    """Takes away an enemy's rules and all that it says of them. A champion gets a second phase, at half health."""
    foes = wilds_of(content).foes
    usual = (stance for stance in enemy.stances if not stance.hard)
    stances = [replace(stance, quirk=None, quips={}, says=rank.says if stance.says else "") for stance in usual]
    if rank is not ORDINARY and len(stances) == 1:
        enemy = replace(enemy, health=2)
        stances.append(replace(stances[0], at=1, says=rank.says))
    quips = foes.quips | {cue: enemy.quips[cue] for cue in PARTING_CUES if cue in enemy.quips}
    return replace(enemy, stances=tuple(stances), about=foes.about, quips=quips)


@cached_per_content
def _rules_to_deal(content: Content) -> tuple[Quirk, ...]:
    """The listed rules, or else those of the biomes' enemies that do not lean on their owner's weights."""
    wilds = wilds_of(content)
    locals_ = (content.enemies[enemy] for biome in wilds.biomes for enemy in (*biome.enemies, *biome.guardians))
    theirs = (stance.quirk for enemy in locals_ for stance in enemy.stances if stance.quirk)
    return wilds.rules or tuple(dict.fromkeys(quirk for quirk in theirs if not quirk.weights))


def _with_feints(quirk: Quirk, points: int) -> Quirk:
    return replace(quirk, strength=max(quirk.strength - points, min(quirk.strength, LEAST_STRENGTH)))


def _stronger(power: ByAttack[int], might: float) -> ByAttack[int]:
    """Scales each attack. Rounding is carried from one to the next, so that a small change still shows in their sum."""
    scaled, owed = [], 0.0
    for each in power.values():
        scaled.append(max(round(each * might + owed), 1))
        owed += each * might - scaled[-1]
    return ByAttack(*scaled)
