"""The view of the bag: items, bestiary and journal. It is large, so what a command left alone is reused."""

from msgspec.structs import replace

from webapp.game.state import State
from webapp.game.turn import Situation
from webapp.game.views.bestiary import beast_view, shown_entries, silhouettes
from webapp.game.views.hero import item_views
from webapp.game.views.journal import journal_view, updated_journal_view
from webapp.game.views.types import BagView, ItemView


def bag_view(now: Situation) -> BagView:
    content, entries = now.content, shown_entries(now.state)
    met = {enemy: beast_view(now, enemy, known) for enemy, known in entries.items() if enemy in content.enemies}
    unmet = {} if now.state.run else silhouettes(content, met)
    return BagView(items=_items(now), bestiary=met, unmet=len(unmet), journal=journal_view(now), silhouettes=unmet)


def updated_bag_view(now: Situation, before: State, bag: BagView) -> BagView:
    """Equals `bag_view(now)`, given the bag of an earlier state under the same content."""
    content, state = now.content, now.state
    if _run_facts(state) != _run_facts(before):
        return bag_view(now)
    if _item_facts(state) != _item_facts(before):
        bag = replace(bag, items=_items(now))
    if (entries := shown_entries(state)) != (old := shown_entries(before)):
        met = {
            enemy: bag.bestiary[enemy] if known == old.get(enemy) else beast_view(now, enemy, known)
            for enemy, known in entries.items()
            if enemy in content.enemies
        }
        unmet = bag.silhouettes if met.keys() == bag.bestiary.keys() else silhouettes(content, met)
        bag = replace(bag, bestiary=met, unmet=len(unmet), silhouettes=unmet)
    journal = updated_journal_view(now, before, bag.journal)
    return bag if journal is bag.journal else replace(bag, journal=journal)


def _run_facts(state: State) -> tuple[object, ...] | None:
    """What a run's own bestiary depends on, besides its entries."""
    return (state.run.seed, state.run.met) if state.run else None


def _item_facts(state: State) -> tuple[object, ...]:
    return state.hero.items, state.hero.pieces, state.hero.xp, state.hero.improved, state.hero.infused


def _items(now: Situation) -> dict[str, ItemView]:
    return {item.id: item for item in item_views(now, now.state.hero.items)}
