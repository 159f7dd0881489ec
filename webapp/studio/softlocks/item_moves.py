"""The moves of fights, shops and the bag. They model `fights.py`, `shops.py` and `gear.py` in `game`."""

from collections.abc import Iterator

from webapp.game.combat.attacks import ATTACKS
from webapp.studio.softlocks.facts import States, gain, lose
from webapp.studio.softlocks.numbers import Digits
from webapp.studio.softlocks.phase_moves import PlayScene, interludes
from webapp.studio.softlocks.script_logic import carry_out, evaluate, give, has, has_room, take
from webapp.studio.softlocks.story_graph import GearChange, MoveOrigin, Number, Point, StoryGraph

# With more other items than this for a slot, the hero is taken to have one. Following them all would track every chest.
FEW_SPARES = 3


def fight(story: StoryGraph, point: Point, origin: MoveOrigin, enemy_id: str, lost: Point, play: PlayScene) -> Point:
    """Adds a fight, and returns the point after it. Any fight can be won, and any can be lost or fled."""
    facts, enemy, clear = story.facts, story.content.enemies[enemy_id], story.fresh()
    written = MoveOrigin(origin.place, f"enemies/{enemy_id}.json", ())
    fighting = interludes(story, point, written, enemy, play)
    for midway in fighting:
        story.move(midway, origin.called(f"lose to {enemy_id!r} or run away"), to=lost)
        if enemy.flees_after:
            story.move(midway, written.within("flees_after").called(f"let {enemy_id!r} escape"), to=clear)

    point = story.move(fighting[-1], origin.called(f"beat {enemy_id!r}"))
    point = _eat_snack(story, point, origin)
    for index, drop in enumerate(enemy.drops):
        dropping, after = written.within("drops", index), story.fresh()
        if drop.chance > 0:
            story.move(give(story, point, dropping, {drop.item: 1}), dropping, to=after)
        if drop.chance < 100:
            story.move(point, dropping.called(f"see no {drop.item!r} drop"), to=after)
        point = after
    if enemy.prizes:
        first, after = ~facts.holds("defeated", enemy_id), story.fresh()
        for item in enemy.prizes:
            choice = written.within("prizes").called(f"choose the prize {item!r}")
            if story.content.items[item].stacks:
                chosen = story.move(point, choice, first & has_room(story, item))
                story.move(give(story, chosen, written.within("prizes"), {item: 1}), origin, to=after)
            else:
                story.move(point, choice, first & has_room(story, item), gain("has", item), after)
        point = story.move(point, origin, ~(first & facts.any(has_room(story, i) for i in enemy.prizes)), to=after)
    point = story.move(point, origin, changes=gain("defeated", enemy_id))
    point = carry_out(story, point, written.within("then"), enemy.then)
    if enemy.drops or enemy.prizes or enemy.then.is_gift:
        open_bag(story, point, origin)
    return story.move(point, origin, to=clear)


def _eat_snack(story: StoryGraph, point: Point, origin: MoveOrigin) -> Point:
    map_id, _, node_id = origin.place.partition("/")
    if story.content.maps[map_id].nodes[node_id].has_random_encounters:
        return point
    for item in (item for item, slot in story.watched.items() if slot == "snack"):
        eating, packed = (
            MoveOrigin(origin.place, f"items/{item}.json", ("slot",), f"eat {item!r}"),
            story.facts.holds("worn", item),
        )
        eaten = take(story, story.move(point, eating.called(""), packed, lose("worn", item)), eating, {item: 1})
        point = story.move(point, eating.called(""), ~packed, to=eaten)
    return point


def shop(story: StoryGraph, point: Point, origin: MoveOrigin, shop_id: str) -> None:
    items, definition = story.content.items, story.content.shops[shop_id]
    open_bag(story, point, origin)
    for index, ware in enumerate(definition.stock):
        if items[ware.item].price is not None:
            buying = MoveOrigin(origin.place, f"shops/{shop_id}.json", ("stock", index), f"buy {ware.item!r}")
            _buy(story, point, buying, ware.item, evaluate(story, ware.when).yes)
    for index, recipe in enumerate(definition.recipes):
        brewing = MoveOrigin(origin.place, f"shops/{shop_id}.json", ("recipes", index), f"brew {recipe.item!r}")
        story.move(give(story, point, brewing, {recipe.item: 1}), brewing.called(""), to=point)
    for item_id, item in items.items():
        if definition.buys and item.price is not None:
            selling = MoveOrigin(origin.place, f"items/{item_id}.json", ("price",), f"sell {item_id!r}")
            _sell(story, point, selling, item_id)
            sold = Digits(story, Number("sold", item_id)).at_least(1) if item.stacks else None
            for_sale = story.facts.holds("sold", item_id) if sold is None else sold
            _buy(story, point, selling.called(f"buy back {item_id!r}"), item_id, for_sale)


def _buy(story: StoryGraph, counter: Point, origin: MoveOrigin, item: str, for_sale: States) -> None:
    guard, unnamed = for_sale & has_room(story, item), origin.called("")
    if story.content.items[item].stacks:
        bought = Digits(story, Number("has", item)).add(story.move(counter, unnamed, guard), origin, 1)
        story.move(Digits(story, Number("sold", item)).add(bought, unnamed, -1), unnamed, to=counter)
    else:
        story.move(counter, origin, guard, gain("has", item) | lose("sold", item), counter)


def _sell(story: StoryGraph, counter: Point, origin: MoveOrigin, item: str) -> None:
    worn = story.facts.holds("worn", item) if item in story.watched else story.facts.never
    guard, unnamed = has(story, item) & ~worn, origin.called("")
    if story.content.items[item].stacks:
        gone = take(story, story.move(counter, unnamed, guard), origin, {item: 1})
        story.move(Digits(story, Number("sold", item)).add(gone, unnamed, 1), unnamed, to=counter)
    else:
        story.move(counter, origin, guard, lose("has", item) | lose("worn", item) | gain("sold", item), counter)


def open_bag(story: StoryGraph, point: Point, origin: MoveOrigin, then: Point | None = None) -> None:
    """Lets the hero change gear here. An attack's item comes off only for another."""
    after = point if then is None else then
    story.gear_changes = story.gear_changes or list(_gear_changes(story))
    for item, slot, guard, changes in story.gear_changes:
        wearing = MoveOrigin(origin.place, f"items/{item}.json", ("slot",), f"equip {item!r}")
        story.move(point, wearing if item else origin.called(f"change the {slot} slot"), guard, changes, after)


def _gear_changes(story: StoryGraph) -> Iterator[GearChange]:
    for slot in dict.fromkeys(story.watched.values()):
        rivals = [item_id for item_id, item in story.content.items.items() if item.slot == slot]
        watched = [item for item in rivals if item in story.watched]
        for item in watched:
            yield GearChange(item, slot, has(story, item), lose("worn", *set(watched) - {item}) | gain("worn", item))
        spares = [has(story, item) for item in rivals if item not in watched]
        spare = story.facts.any(spares) if slot in ATTACKS and len(spares) <= FEW_SPARES else story.facts.always
        yield GearChange(None, slot, spare, lose("worn", *watched))
