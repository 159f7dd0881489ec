"""The view of the bag: items, bestiary and journal. It is large, so what a command left alone is reused."""

from msgspec.structs import replace

from webapp.game.combat.attacks import ByAttack
from webapp.game.content import Content
from webapp.game.state import BestiaryEntry, State
from webapp.game.turn import Situation
from webapp.game.views.hero import item_views
from webapp.game.views.journal import journal_view, may_change_journal
from webapp.game.views.types import BagView, BeastView, ItemView


def bag_view(now: Situation) -> BagView:
    content, entries = now.content, _entries(now.state)
    met = {enemy: _beast_view(content, enemy, known) for enemy, known in entries.items() if enemy in content.enemies}
    return BagView(items=_items(now), bestiary=met, unmet=_unmet(now, met), journal=journal_view(now))


def updated_bag_view(now: Situation, before: State, bag: BagView) -> BagView:
    """Equals `bag_view(now)`, given the bag of an earlier state under the same content."""
    content, state = now.content, now.state
    if (state.hero.items, state.hero.xp) != (before.hero.items, before.hero.xp):
        bag = replace(bag, items=_items(now))
    if (entries := _entries(state)) != (old := _entries(before)):
        met = {
            enemy: bag.bestiary[enemy] if known == old.get(enemy) else _beast_view(content, enemy, known)
            for enemy, known in entries.items()
            if enemy in content.enemies
        }
        bag = replace(bag, bestiary=met, unmet=_unmet(now, met))
    return replace(bag, journal=journal_view(now)) if may_change_journal(before, state) else bag


def _entries(state: State) -> dict[str, BestiaryEntry]:
    """The bestiary to show. The foe's entry is blank until its fight is left, so that no round has to send it."""
    fight = state.fight
    return state.bestiary | {fight.enemy: BestiaryEntry()} if fight else state.bestiary


def _beast_view(content: Content, enemy_id: str, known: BestiaryEntry) -> BeastView:
    """An enemy's page in the bestiary, without the element or quirks that the hero has yet to discover."""
    enemy = content.enemies[enemy_id]
    knows_quirks = known.quirk_sightings >= content.game.tuning.quirk_sightings
    hints = [stance.quirk.hint for stance in enemy.stances if stance.quirk] if knows_quirks else []
    return BeastView(
        name=enemy.name,
        about=enemy.about,
        level=enemy.level,
        health=enemy.health,
        look=enemy.look,
        seen=ByAttack(known.picks.get("sword", 0), known.picks.get("shield", 0), known.picks.get("sorcery", 0)),
        beaten=known.beaten,
        element=enemy.stances[0].element if known.element_known else None,
        quirk=" ".join(dict.fromkeys(hints)) or None,
    )


def _items(now: Situation) -> dict[str, ItemView]:
    return {item.id: item for item in item_views(now, now.state.hero.items)}


def _unmet(now: Situation, met: dict[str, BeastView]) -> int:
    return len(now.content.enemies) - len(met)
