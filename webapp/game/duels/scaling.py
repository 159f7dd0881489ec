"""Evens out two heroes of any levels, and keeps the shape that their gear gives them."""

from itertools import product
from math import dist

from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.combat.fighters import hero_fighter
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.content import Content
from webapp.game.duels.config import Scale
from webapp.game.items.loadouts import gear_of
from webapp.game.state import Hero


def duel_fighter(content: Content, hero: Hero) -> Fighter:
    """The hero in plain gear: improvements, infusions, perks and snacks would favour whoever has played longer."""
    own, scale = hero_fighter(content, content.game.level_at(hero.xp), gear_of(hero)), content.duels.scale
    return Fighter(
        health=scale.health,
        power=rescaled(own.power, scale),
        mitigation=ByAttack(*(min(points, scale.mitigation) for points in own.mitigation.values())),
        effects=tuple(effect for effect in own.effects if effect.kind.symmetric),
    )


def rescaled(power: ByAttack[int], scale: Scale) -> ByAttack[int]:
    """The allowed mix of attack powers that is nearest in proportion to the hero's own."""
    total, own = scale.power * len(ATTACKS), sum(power.values())
    wanted = [total * points / own if own else scale.power for points in power.values()]
    allowed = range(max(scale.power - scale.spread, 1), scale.power + scale.spread + 1)
    mixes = (mix for mix in product(allowed, repeat=len(ATTACKS)) if sum(mix) == total)
    return ByAttack(*min(mixes, key=lambda mix: dist(mix, wanted)))
