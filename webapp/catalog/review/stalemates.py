"""Finds fights in which neither side can ever hurt the other, by trying every round with the real rule."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding, Where
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.fighters import enemy_fighter, hero_fighter, reference_fighter
from webapp.game.combat.rounds.fighter import Fighter, FighterState
from webapp.game.combat.rounds.resolution import resolve_round
from webapp.game.combat.rounds.rulebook import Rulebook
from webapp.game.content import Content
from webapp.game.world.maps import Map, ReferenceHero

_ADVICE = 'give it "power" in an attack that it picks, or "flees_after", or give the hero an attack that beats it'


def endless_fights(catalog: Catalog) -> Iterator[Finding]:
    content = catalog.content
    levels = content.game.levels
    strongest = 1 + levels.index(max(levels, key=lambda level: level.power))
    anyone = [hero_fighter(content, strongest, gear) for gear in [(), *((item,) for item in content.items)]]
    hopeless = set()
    for name, enemy in content.enemies.items():
        if (phase := _stuck_phase(content, enemy, anyone)) is not None:
            hopeless.add(name)
            message = f"a fight with {name!r} cannot end, since neither it nor any hero can do damage; {_ADVICE}"
            yield catalog.source_of("enemy", name).file, ("phases", phase - 1) if phase else ("power",), message

    for map_id, area in content.maps.items():
        for where, name, hero in _encounters(area):
            expected = [reference_fighter(content, hero)] if hero else []
            if expected and name not in hopeless and _stuck_phase(content, content.enemies[name], expected) is not None:
                message = (
                    f'a fight with {name!r} cannot end, since neither it nor the "hero" expected here can do damage'
                )
                yield catalog.source_of("map", map_id).file, where, f"{message}; {_ADVICE}"


def _encounters(area: Map) -> Iterator[tuple[Where, str, ReferenceHero | None]]:
    for name in area.random.enemies if area.random else ():
        yield ("random", "enemies"), name, area.hero
    for node_id, node in area.nodes.items():
        for name in node.fights:
            yield ("nodes", node_id, "fights"), name, node.hero or area.hero
        if node.mimic:
            yield ("nodes", node_id, "mimic"), node.mimic, node.hero or area.hero


def _stuck_phase(content: Content, enemy: Enemy, heroes: list[Fighter]) -> int | None:
    """The first phase that nothing can end, with none of the phases' conditions met or with all."""
    if enemy.flees_after:
        return None
    conditional = [phase for phase, stance in enumerate(enemy.stances) if stance.when]
    for variant in [enemy, enemy.unlocking(conditional)] if conditional else [enemy]:
        for phase in range(len(variant.stances)):
            if not (
                _ends_in_time(variant, phase) or any(_can_do_damage(content, hero, variant, phase) for hero in heroes)
            ):
                return phase
    return None


def _ends_in_time(enemy: Enemy, phase: int) -> bool:
    """Whether a later phase begins by itself, with no damage done."""
    return any(each.can_begin(hard=False) and not (each.at or each.lead) for each in enemy.stances[phase + 1 :])


def _can_do_damage(content: Content, hero: Fighter, enemy: Enemy, phase: int) -> bool:
    """Whether either side can keep losing hearts, under any of the statuses that they can come by."""
    stance, foe, rulebook = enemy.stances[phase], enemy_fighter(enemy, phase, hero), content.game.rulebook
    leaves_weights = stance.quirk or stance.adapts or stance.spots or stance.tosses
    its_picks = [attack for attack in ATTACKS if stance.weights[attack] or leaves_weights]
    fighters = _lasting(hero, rulebook), _lasting(foe, rulebook)
    rounds = {1, *(effect.round or effect.every for effect in hero.effects + foe.effects)}
    fresh = [FighterState(fighter.health + 1, struck=True, endured=True) for fighter in fighters]
    reached = [(fresh[0], fresh[1])]
    for before in reached:
        for number, mine, its in product(rounds, ATTACKS, its_picks):
            after = resolve_round(fighters, before, (mine, its), number, rulebook).states
            if any(now.health < then.health for now, then in zip(after, before, strict=True)):
                return True
            # How long a status has left makes no difference here.
            first, second = (
                replace(then, statuses=tuple((name, 0) for name, _ in now.statuses))
                for now, then in zip(after, before, strict=True)
            )
            if (first, second) not in reached:
                reached.append((first, second))
    return False


def _lasting(fighter: Fighter, rulebook: Rulebook) -> Fighter:
    """The fighter without the effects that act once and then wear off."""
    for_good = {name for name, status in rulebook.statuses.items() if not status.rounds}
    return replace(fighter, effects=tuple(each for each in fighter.effects if each.every or each.status in for_good))
