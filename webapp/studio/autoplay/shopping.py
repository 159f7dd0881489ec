"""What the bot wears, packs, buys and sells."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from webapp.game.commands import Brew, Buy, Command, Equip, Improve, Infuse, Sell, TakePerk, Unequip
from webapp.game.items import kettle, perks, shops, smith
from webapp.game.items.definitions import INFUSABLE, Item, Shop
from webapp.game.items.rewards import has_room
from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.vocabulary import Slot
from webapp.game.world.maps import place
from webapp.studio.autoplay.gear_values import POWER, infusion_value, item_value, perk_value

Costume = tuple[str, ...]  # items that a lock or a puzzle asks to be worn
Order = tuple[Command, int]  # with its price, which tells one improvement of an item from the next

NOTHING_NEEDED: Mapping[str, int] = {}
WORTH_A_TRIP = POWER
SNACK_SHARE = 0.15  # of its worth as gear, since it lasts for one fight


class Purchase(Struct, frozen=True):
    command: Buy | Brew | Improve | Infuse
    item: str
    price: int
    gain: float


def gain(now: Situation, item_id: str) -> float:
    """How much better the item is than the best that the hero could wear in its slot."""
    item = now.content.items[item_id]
    if item.slot is None or item.level > now.level:
        return 0
    rivals = (item_value(now, held) for held, each in _wearable(now).items() if each.slot == item.slot)
    better = item_value(now, item_id) - max(rivals, default=0)
    return better * SNACK_SHARE if item.slot == "snack" else better


def _wearable(now: Situation) -> dict[str, Item]:
    items, level = now.content.items, now.level
    return {item_id: items[item_id] for item_id in now.state.hero.items if items[item_id].level <= level}


def outfit(now: Situation, costume: Costume = ()) -> dict[Slot, str]:
    """The costume, and the best item for each slot that it leaves. The older of two equals stays."""
    ranked = sorted(
        _wearable(now).items(), key=lambda each: (each[0] in costume, item_value(now, each[0])), reverse=True
    )
    return {item.slot: item_id for item_id, item in reversed(ranked) if item.slot}


def dress(now: Situation, costume: Costume, *, hungry: bool) -> Command | None:
    """The next change of gear, if any is due. A snack is packed only when `hungry`."""
    wanted, worn = outfit(now, costume), now.state.hero.worn
    if not hungry and wanted.get("snack") not in costume:
        wanted.pop("snack", None)
        if "snack" in worn:
            return Unequip("snack")
    return next((Equip(item) for slot, item in wanted.items() if worn.get(slot) != item), None)


def choose_perk(now: Situation) -> Command | None:
    offer = perks.on_offer(now)
    return TakePerk(max(offer, key=lambda perk: perk_value(now, now.content.perks[perk]))) if offer else None


def costumes(now: Situation, conditions: Iterable[Condition]) -> list[Costume]:
    """What the hero could put on to meet each of these conditions."""
    wearable, found = _wearable(now), []
    for condition in conditions:
        magic = [item_id for item_id, item in wearable.items() if item.element and item.element == condition.element]
        costume = (*condition.wearing, *magic[:1])
        if costume and wearable.keys() >= set(costume):
            found.append(costume)
    return list(dict.fromkeys(found))


def _wares(now: Situation, shop: Shop, needed: Mapping[str, int]) -> Iterator[Purchase]:
    hero = now.state.hero

    def lacks(item: str) -> bool:
        return has_room(now, item) and hero.count(item) < needed.get(item, 1)

    for item, price in shops.stock(now, shop).items():
        if lacks(item):
            yield Purchase(Buy(item), item, price, gain(now, item))
    for each in shop.recipes:
        if lacks(each.item) and kettle.can_mix(hero, each.mix) and not kettle.is_too_strong(now, shop, each):
            yield Purchase(Brew(each.mix), each.item, 0, gain(now, each.item))


def _smith_jobs(now: Situation, shop: Shop) -> Iterator[Purchase]:
    hero, workable = now.state.hero, smith.workable(now)
    for slot, item in outfit(now).items():
        if item in workable and (step := smith.next_improvement(now, shop, item)) and step.level <= now.level:
            yield Purchase(Improve(item), item, step.price, POWER)
        if (terms := shop.infusion) and slot in INFUSABLE and item not in hero.infused:
            for element in now.content.game.elements:
                if hero.spirits.get(element, 0) >= terms.spirits:
                    yield Purchase(Infuse(item, element), item, terms.price, infusion_value(now, element))


def useful(now: Situation, shop_id: str, needed: Mapping[str, int] = NOTHING_NEEDED) -> list[Purchase]:
    """All that the shop has now which is needed or would help in a fight, whatever it costs."""
    shop = now.content.shops[shop_id]
    if shop.improvements:
        return [job for job in _smith_jobs(now, shop) if job.gain > 0]
    return [ware for ware in _wares(now, shop, needed) if ware.gain > 0 or ware.item in needed]


def surplus(now: Situation) -> dict[str, int]:
    """Each stack that the hero has too many of for a lock that they have met, with the most that the lock allows."""
    locks = (
        node.lock.until
        for map_id, area in now.content.maps.items()
        for node_id, node in area.nodes.items()
        if node.lock and (key := place(map_id, node_id)) in now.state.visited and key not in now.state.done
    )
    limits = (pair for until in locks for part in until.none_of for pair in part.items.items())
    return {item: n - 1 for item, n in limits if now.content.items[item].stacks and now.state.hero.count(item) >= n}


def sale(now: Situation, shop_id: str, keep: Mapping[str, int]) -> Sell | None:
    """A piece to sell here, of those that there are more of than the hero should `keep`."""
    wanted = shops.offers(now, now.content.shops[shop_id])
    return next((Sell(item) for item in keep if item in wanted and now.state.hero.count(item) > keep[item]), None)


def purchase(now: Situation, shop_id: str, needed: Mapping[str, int] = NOTHING_NEEDED) -> Purchase | None:
    """Something needed, or else the greatest improvement that the hero can afford."""
    affordable = (each for each in useful(now, shop_id, needed) if each.price <= now.state.hero.coins)
    return max(affordable, key=lambda each: (each.item in needed, each.gain, -each.price), default=None)
