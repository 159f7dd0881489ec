"""The view of the kettle, without the recipes that are still to be found."""

from webapp.game.combat.attacks import Element
from webapp.game.items import kettle
from webapp.game.items.definitions import Shop
from webapp.game.turn import Situation
from webapp.game.views.hero import item_view
from webapp.game.views.types import KettleView, Look, SpellView


def kettle_view(now: Situation, shop: Shop, failed_mix: tuple[Element, ...]) -> KettleView:
    hero = now.state.hero
    made = [recipe for recipe in shop.recipes if recipe.item in hero.items]
    found = kettle.recipe_for(shop, failed_mix)
    needs = now.content.items[found.item].level if found and found not in made else 0
    hinted = kettle.nearest_unmade(now, shop, failed_mix) if failed_mix and not needs else None
    return KettleView(
        name=shop.name,
        greeting=shop.greeting,
        look=Look(art=shop.art) if shop.art else None,
        spirits=dict(hero.spirits),
        library=tuple(SpellView(item=item_view(now, recipe.item), mix=recipe.mix) for recipe in made),
        unmade=len(shop.recipes) - len(made),
        failed=None if not failed_mix else "too-strong" if needs else "known" if found else "nothing",
        hint=hinted.hint if hinted else "",
        needs=needs,
    )
