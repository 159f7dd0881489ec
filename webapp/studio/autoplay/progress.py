"""Detects whether the bot is making progress or going round in circles."""

from collections.abc import Hashable

from webapp.game.content import Content
from webapp.game.state import Hero, State
from webapp.studio import node_contents


class Progress:
    """Collects facts about a game. There are only so many, so a bot that waits for a new one cannot wait for ever."""

    def __init__(self, content: Content) -> None:
        nodes = (node for area in content.maps.values() for node in area.nodes.values())
        asked = [condition for node in nodes for condition in node_contents.conditions_at(content, node)]
        elements = {condition.element for condition in asked if condition.element}
        self._needed = {pair for condition in asked for pair in condition.items.items()}
        self._needed |= {(item, 1) for condition in asked for item in condition.wearing}
        self._needed |= {(item_id, 1) for item_id, item in content.items.items() if item.element in elements}

        # Numbers count only as far as anything asks for them.
        prices = (content.items[item].price or 0 for item, _ in self._needed)
        levels = (content.items[item].level for item, _ in self._needed)
        self._coins = max(*(condition.coins for condition in asked), *prices, 0)
        self._xp = content.game.level(max(*(condition.level for condition in asked), *levels, 1)).xp
        self._beaten = max(condition.beaten for condition in asked)
        self._count = max((least for condition in asked for least in condition.counters.values()), default=0)
        self._pieces = dict(sorted(self._needed))
        self._facts: set[Hashable] = set()

    def shopping_list(self, hero: Hero) -> dict[str, int]:
        """The items that conditions ask for, each with the next amount that the hero has yet to reach."""
        return {item: count for item, count in sorted(self._needed, reverse=True) if count > hero.count(item)}

    def advanced(self, state: State) -> bool:
        """Whether this state holds anything that none before it did."""
        known, hero = len(self._facts), state.hero
        wins = {enemy: seen.beaten for enemy, seen in state.bestiary.items() if seen.beaten}
        self._facts.update(
            (("flag", flag) for flag in state.flags),
            (("item", item) for item in hero.items),
            (("pieces", item, min(count, self._pieces.get(item, 0))) for item, count in hero.pieces.items()),
            (("visited", node) for node in state.visited),
            (("done", node) for node in state.done),
            (("defeated", enemy) for enemy in wins),
            (("counted", name, min(count, self._count)) for name, count in state.counters.items()),
            [("coins", min(hero.coins, self._coins)), ("xp", min(hero.xp, self._xp))],
            [("beaten", min(sum(wins.values()), self._beaten))],
        )
        return len(self._facts) > known
