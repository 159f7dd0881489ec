"""Counts what a bot earns and spends in a game, and what it has to go without."""

from collections import Counter

from webapp.game.content import Content
from webapp.game.items.loadouts import gear_of
from webapp.game.state import Hero, Shopping, State
from webapp.game.turn import Situation
from webapp.studio.autoplay import shopping


class Spending:
    """Is given every state of one game, in order."""

    def __init__(self, content: Content) -> None:
        self.earned = 0
        self.spent = 0  # in shops
        self.used = 0  # the part of that which went on things that were then taken into a fight
        # For each map with a boss, since the first shop: the best lasting help that cost too much, if any.
        self.short_of: dict[str, shopping.Purchase | None] = {}
        self._content = content
        self._before: State | None = None
        self._unused: Counter[str] = Counter()
        self._shops: dict[str, None] = {}

    def note(self, state: State) -> None:
        before, self._before = self._before or state, state
        change = state.hero.coins - before.hero.coins
        self.earned += max(change, 0)
        if isinstance(visit := before.activity, Shopping):
            self._shops[visit.shop] = None
            if change < 0 and (item := _changed_item(before.hero, state.hero)):
                self.spent -= change
                self._unused[item] -= change
        if (fight := state.fight) and not before.fight:
            self.used += sum(self._unused.pop(item, 0) for item in (*gear_of(state.hero), fight.snack or ""))
        if (state.map != before.map or (fight and not before.fight)) and self._shops:
            area = self._content.maps.get(state.map)
            if area and area.boss and not self.short_of.get(state.map):
                self.short_of[state.map] = self._too_dear(state)

    def _too_dear(self, state: State) -> shopping.Purchase | None:
        now, items = Situation(self._content, state), self._content.items
        wanted = (each for shop in self._shops for each in shopping.useful(now, shop))
        lasting = (each for each in wanted if each.price > state.hero.coins and items[each.item].slot != "snack")
        return max(lasting, key=lambda each: each.gain, default=None)


def _changed_item(before: Hero, after: Hero) -> str | None:
    def facts(hero: Hero, item: str) -> tuple[object, ...]:
        return hero.count(item), hero.improved.get(item), hero.infused.get(item)

    return next((item for item in after.items if facts(before, item) != facts(after, item)), None)
