"""The Spirit Kettle: a shop whose spells are brewed from spirits rather than bought."""

from collections import Counter
from collections.abc import Iterable

from webapp.game.combat.attacks import Element
from webapp.game.combat.enemies import Enemy
from webapp.game.events import Sounded
from webapp.game.items.definitions import MIX_SIZES, Recipe, Shop
from webapp.game.items.rewards import give, has_room
from webapp.game.state import Hero, Shopping
from webapp.game.turn import Situation, Turn, require


def drop_spirit(turn: Turn, enemy: Enemy) -> Element | None:
    """Gives the hero a spirit of the enemy's element, if the game has a kettle."""
    element = enemy.stances[0].element
    if element is None or not any(shop.recipes for shop in turn.content.shops.values()):
        return None
    spirits = turn.state.hero.spirits
    spirits[element] = spirits.get(element, 0) + 1
    return element


def can_mix(hero: Hero, mix: Iterable[Element]) -> bool:
    return Counter(mix) <= Counter(hero.spirits)


def recipe_for(shop: Shop, mix: Iterable[Element]) -> Recipe | None:
    return next((recipe for recipe in shop.recipes if Counter(recipe.mix) == Counter(mix)), None)


def is_too_strong(now: Situation, shop: Shop, recipe: Recipe) -> bool:
    """Whether this kettle holds the spell back until the hero can wear it."""
    return shop.wearable_only and now.content.items[recipe.item].level > now.level


def nearest_unmade(now: Situation, shop: Shop, mix: tuple[Element, ...]) -> Recipe | None:
    """What a failed mix hints at: a spell that the hero could brew now if there is one, and the closest of those."""
    hero = now.state.hero

    def distance(recipe: Recipe) -> tuple[bool, int]:
        wanted, tried = Counter(recipe.mix), Counter(mix)
        ready = can_mix(hero, recipe.mix) and not is_too_strong(now, shop, recipe)
        return not ready, (wanted - tried).total() + (tried - wanted).total()

    return min((recipe for recipe in shop.recipes if recipe.item not in hero.items), key=distance, default=None)


def brew(turn: Turn, mix: tuple[Element, ...]) -> None:
    """Tries a mix. The spirits are used up only if it makes something that the bag has room for."""
    visit, hero = turn.during(Shopping), turn.state.hero
    shop = turn.content.shops[visit.shop]
    require(shop.recipes, "not-now")
    require(len(mix) in MIX_SIZES and can_mix(hero, mix), "not-yours")
    recipe = recipe_for(shop, mix)
    if recipe and has_room(turn, recipe.item) and not is_too_strong(turn, shop, recipe):
        visit.failed_mix = ()
        hero.spirits = dict(Counter(hero.spirits) - Counter(mix))
        turn.state.stack.append(give(turn, {recipe.item: 1}))
    else:
        visit.failed_mix = mix
    turn.emit(Sounded(sound="bubble" if visit.failed_mix else "whistle"))
