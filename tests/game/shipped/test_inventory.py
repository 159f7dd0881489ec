"""The game has all that it should, and all of it can be reached."""

from collections.abc import Iterable, Iterator
from statistics import fmean

import pytest

from tests.support.player import present
from tests.support.shipped import shipped
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.enemies import Enemy
from webapp.game.story.calls import steps_of
from webapp.game.story.script import Actions, Condition, Do, Prompt, Step
from webapp.game.world.maps import Node
from webapp.studio import node_contents

PROLOGUE = {"shield-sprigand", "sword-sprigand", "sorcery-sprigand", "sprigand-boss"}
DANGEROUS = ["forest", "hollow", "lakeyrinth", "bakery", "proving-grounds"]


def nodes() -> list[Node]:
    return [node for area in shipped().maps.values() for node in area.nodes.values()]


def played_scenes() -> list[str | None]:
    wandering = [scene for area in shipped().maps.values() if area.random for scene in area.random.scenes]
    return [shipped().game.opening, *wandering, *(node.scene for node in nodes())]


def steps() -> list[Step]:
    return list(steps_of(shipped(), played_scenes()))


def met_enemies() -> set[str]:
    wandering = {enemy for area in shipped().maps.values() if area.random for enemy in area.random.enemies}
    placed = {enemy for node in nodes() for enemy in node_contents.enemies_at(shipped(), node)}
    return wandering | placed | set(node_contents.enemies_in(shipped(), played_scenes()))


def actions() -> Iterator[Actions]:
    yield from (node.gives for node in nodes())
    yield from (step.actions for step in steps() if isinstance(step, Do))
    yield from (shipped().enemies[enemy].then for enemy in met_enemies())


def conditions() -> list[Condition]:
    return [condition for node in nodes() for condition in node_contents.conditions_at(shipped(), node)]


def wares() -> set[str]:
    shops = {shop for node in nodes() for shop in node_contents.shops_at(shipped(), node)}
    return {ware.item for shop in shops for ware in shipped().shops[shop].stock}


def spells() -> set[str]:
    return {recipe.item for shop in shipped().shops.values() for recipe in shop.recipes}


def finds() -> set[str]:
    enemies = [shipped().enemies[enemy] for enemy in met_enemies()]
    dropped = {drop.item for enemy in enemies for drop in enemy.drops if drop.chance}
    return {*shipped().game.hero.gear, *dropped, *(item for each in actions() for item in each.give)}


def manner(enemy: Enemy) -> tuple[object, ...]:
    """How an enemy fights, whatever its numbers."""
    return tuple(
        (
            max(ATTACKS, key=stance.weights.__getitem__),
            stance.quirk and stance.quirk.kind,
            frozenset((effect.when, effect.do) for effect in stance.effects),
            tuple(map(bool, stance.mitigation.values())),
            bool(stance.adapts),
        )
        for stance in enemy.stances
    )


def test_there_are_32_enemies_who_each_fight_differently_with_26_drawings() -> None:
    enemies = shipped().enemies.values()
    named = {"Hedgehog", "Porkupine", "Prickly Slime", "Goblin", "Mimic", "'O' Deer", "'O' Deer God"}
    named |= {"Minnowtaur", "Flying Cupcake", "Ravenous Loaf", "Crab Cake", "Proofreader", "Beast from the Yeast"}
    assert len({manner(enemy) for enemy in enemies}) >= 32
    assert len({enemy.look.art for enemy in enemies}) >= 26
    assert named - {enemy.name.removeprefix("The ") for enemy in enemies} == set()


def test_there_are_60_items_with_icons_of_their_own_and_20_that_change_a_rule() -> None:
    items = shipped().items
    assert len({item.art for item in items.values()}) == len(items) >= 60
    assert sum(bool(item.effects) for item in items.values()) >= 20
    assert items["corgi"].slot == "sorcery"


def test_there_are_60_scenes_and_8_speakers_who_never_fight() -> None:
    speakers = {line.speaker for step in steps() if isinstance(step, Prompt) for line in step.lines}
    assert len(shipped().scenes) >= 60
    assert len(speakers & shipped().characters.keys()) >= 8


def test_there_are_7_maps_6_secrets_15_levels_and_14_spells() -> None:
    assert len(shipped().maps) >= 7
    assert sum(node.kind == "secret" for node in nodes()) >= 6
    assert (len(shipped().game.levels), len(spells())) == (15, 14)


@pytest.mark.parametrize("name", DANGEROUS)
def test_a_map_with_fights_has_18_to_35_nodes_with_loops_and_side_branches(name: str) -> None:
    links = [len(node.links) for node in shipped().maps[name].nodes.values()]
    assert 18 <= len(links) <= 35
    assert sum(links) // 2 >= len(links)
    assert links.count(1) > 2


@pytest.mark.parametrize("name", DANGEROUS)
def test_random_enemies_are_weaker_and_pay_less_than_mandatory_ones(name: str) -> None:
    area = shipped().maps[name]
    barring = [
        e for node in area.nodes.values() if not node.passable for e in node_contents.enemies_at(shipped(), node)
    ]

    def mean(enemies: Iterable[str], measure: str) -> float:
        return fmean(getattr(shipped().enemies[enemy], measure) for enemy in enemies)

    for measure in "health", "xp", "coins":
        assert mean(present(area.random).enemies, measure) < mean(barring, measure), measure


def test_each_map_has_its_own_stage_and_tune_and_the_town_is_safe() -> None:
    maps = shipped().maps
    assert len({area.stage for area in maps.values()}) == len({area.tune for area in maps.values()}) == len(maps)
    assert maps["little-grumbling"].random is None


def test_the_prickly_slime_has_weights_60_30_10() -> None:
    assert shipped().enemies["prickly-slime"].stances[0].weights.values() == (60, 30, 10)


def test_most_enemies_after_the_prologue_have_a_quirk_and_all_have_quips_and_sounds() -> None:
    later = [enemy for name, enemy in shipped().enemies.items() if name not in PROLOGUE]
    assert sum(any(stance.quirk for stance in enemy.stances) for enemy in later) > len(later) / 2
    enemies = shipped().enemies.items()
    assert [
        name for name, enemy in enemies if not (enemy.sounds and enemy.quips.keys() >= {"enter", "hit", "lose"})
    ] == []


def test_enemies_that_share_a_drawing_still_look_different() -> None:
    looks = [repr(enemy.look) for enemy in shipped().enemies.values()]
    assert len(set(looks)) == len(looks)


def test_each_boss_has_phases_and_offers_three_rule_changers_that_a_shop_sells_too() -> None:
    bosses = [enemy for name, enemy in shipped().enemies.items() if enemy.boss and name not in PROLOGUE]
    assert len(bosses) >= 3
    for boss in bosses:
        assert len({stance.quirk for stance in boss.stances}) > 1, boss.name
        assert len({prize for prize in boss.prizes if shipped().items[prize].effects} & wares()) == 3, boss.name


def test_all_ten_effects_are_on_some_item() -> None:
    effects = {(effect.when, effect.do) for item in shipped().items.values() for effect in item.effects}
    assert effects >= {
        *(("hit", "reflect"), ("draw", "hurt"), ("draw", "store"), ("win", "heal"), ("repeat", "boost")),
        *(("cycle", "boost"), ("first-hit", "block"), ("round", "rule-out"), ("round", "reverse"), ("win", "steal")),
    }


@pytest.mark.parametrize("kind", ["explored", "cleared", "has", "beaten", "done"])
def test_every_kind_of_condition_opens_some_secret(kind: str) -> None:
    assert any(getattr(node.opens, kind) for node in nodes())


def test_every_enemy_can_be_met() -> None:
    assert met_enemies() | set(present(shipped().wilds).bosses) == shipped().enemies.keys()


def test_every_scene_can_be_played() -> None:
    reached = {id(step) for step in steps_of(shipped(), [*played_scenes(), *present(shipped().wilds).events])}
    assert [name for name, scene in shipped().scenes.items() if id(scene.steps[0]) not in reached] == []


def test_every_item_can_be_had_and_worn() -> None:
    trophies = {trophy.item for trophy in shipped().duels.trophies}
    trophies |= {prize.item for table in shipped().tables.values() for prize in table.prizes.items}
    assert finds() | wares() | spells() | trophies == shipped().items.keys()
    assert max(item.level for item in shipped().items.values()) <= len(shipped().game.levels)


def test_the_tailors_cosmetics_are_found_nowhere_else_and_every_season_has_some() -> None:
    stock = shipped().shops["hemmingway"].stock
    assert {ware.item for ware in stock} & finds() == set()
    assert {season for ware in stock for season in ware.when.seasons} == set(shipped().game.seasons)


def test_what_the_story_asks_for_cannot_be_sold() -> None:
    asked = {item for condition in conditions() for item in condition.has + condition.wearing}
    assert "cabin-key" in asked
    assert [item for item in asked if shipped().items[item].price is not None] == []


def test_an_element_that_a_puzzle_needs_is_found_and_cannot_be_sold_or_taken() -> None:
    taken = {item for each in actions() for item in each.take}
    kept = {item.element for name in finds() - taken if (item := shipped().items[name]).price is None}
    needed = {condition.element for condition in conditions() if condition.element}
    assert "fire" in needed
    assert needed <= kept
