"""An enemy as it is met in the Wilds. It fights as it always does, with the depth's numbers."""

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.combat.enemies import Enemy, Stance
from webapp.game.story.script import Actions
from webapp.game.wilds.config import Wilds

MOST_HEALTH = 99


def is_outgrown(wilds: Wilds, depth: int, hero_level: int) -> bool:
    return wilds.level_at(depth) + wilds.foes.outgrown <= hero_level


def scaled_enemy(wilds: Wilds, enemy: Enemy, depth: int, hero_level: int, *, guarding: bool) -> Enemy:
    """Returns the enemy scaled to a depth, without the story's drops, prizes and flags. It never flees."""
    foes, guardian, level = wilds.foes, wilds.guardian, wilds.level_at(depth)
    bulk, pay, size = (guardian.health / 100, guardian.pay / 100, guardian.size / 100) if guarding else (1, 1, 1)
    health = min(max(round(foes.health.at(level) * bulk), 1), MOST_HEALTH)
    first = enemy.stances[0]
    usual = sum(first.weights[attack] * first.power[attack] for attack in ATTACKS)
    might = foes.power.at(level) * sum(first.weights[attack] for attack in ATTACKS) / (usual or 1)

    def grown(stance: Stance) -> Stance:
        return replace(
            stance,
            power=stance.power if stance.mirrors else _stronger(stance.power, might),
            at=stance.at * health // enemy.health,
            tells=max(stance.tells, guardian.tells * guarding),
        )

    return replace(
        enemy,
        name=guardian.name.replace("{foe}", enemy.name) if guarding else enemy.name,
        look=replace(enemy.look, size=round(enemy.look.size * size, 2)),
        level=level,
        health=health,
        stances=tuple(map(grown, enemy.stances)),
        xp=0 if is_outgrown(wilds, depth, hero_level) else round(foes.xp.at(level) * pay),
        coins=round(foes.coins.at(level) * pay),
        boss=False,
        flees_after=None,
        drops=(),
        prizes=(),
        then=Actions(),
    )


def _stronger(power: ByAttack[int], might: float) -> ByAttack[int]:
    return ByAttack(*(power[attack] and max(round(power[attack] * might), 1) for attack in ATTACKS))
