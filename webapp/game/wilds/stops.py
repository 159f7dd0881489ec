"""What a run finds by the road: relics to draft, campfires, pedlars, and the outcomes of events."""

from webapp.game.combat.attacks import ATTACKS
from webapp.game.content import Content
from webapp.game.events import RelicTaken, Sounded
from webapp.game.state import Campfire, Draft, Overlay, Pedlar, WildsRun
from webapp.game.story.script import Actions
from webapp.game.turn import Situation, Turn, require
from webapp.game.wilds.event_choices import has_room
from webapp.game.wilds.generation import dice_for, shuffled, wilds_of
from webapp.game.wilds.run_hero import change_hearts, healing

DRAFT_SIZE = 3


def relics_here(now: Situation, run: WildsRun, count: int) -> tuple[str, ...]:
    """The relics that lie at this node, without those that the hero can carry no more of."""
    order = shuffled(dice_for(run.seed, f"relics {run.depth} {now.state.node}"), sorted(now.content.relics))
    return tuple(relic for relic in order if has_room(now.content, run, relic))[:count]


def draft(now: Situation, run: WildsRun, count: int = DRAFT_SIZE) -> list[Overlay]:
    fewer = wilds_of(now.content).up_to_tier(run.tier).draft
    relics = relics_here(now, run, min(count, max(DRAFT_SIZE - fewer, 1)))
    return [Draft(relics)] if relics else []


def carry_out(turn: Turn, run: WildsRun, actions: Actions) -> list[Overlay]:
    """Applies the outcomes that belong to a run."""
    if actions.max_hearts:
        run.boons["health"] = run.boons.get("health", 0) + actions.max_hearts
    for attack in ATTACKS:
        if actions.power[attack]:
            run.boons[attack] = run.boons.get(attack, 0) + actions.power[attack]
    if actions.lose_relic:
        run.relics = run.relics[:-1]
    change_hearts(turn, run, actions.hearts)
    if actions.relic and has_room(turn.content, run, actions.relic):
        return [Draft((actions.relic,))]
    # A relic that the hero has no room for is replaced by a random one.
    return draft(turn, run, actions.relics or 1) if actions.relic or actions.relics else []


def prices(content: Content, run: WildsRun, pedlar: Pedlar) -> list[int]:
    """What each relic costs, and then the meal."""
    wilds = wilds_of(content)
    listed = [*(content.relics[relic].price for relic in pedlar.relics), wilds.pedlar.meal_price]
    return [price * (100 + wilds.up_to_tier(run.tier).prices) // 100 for price in listed]


def choose(turn: Turn, run: WildsRun, stop: Draft | Campfire | Pedlar, index: int) -> None:
    if isinstance(stop, Pedlar):
        _buy(turn, run, stop, index)
        return
    if isinstance(stop, Draft):
        require(0 <= index < len(stop.relics), "no-way")
        _take(turn, run, stop.relics[index])
    else:
        _camp(turn, run, index)
    turn.state.stack.pop()


def _take(turn: Turn, run: WildsRun, relic: str) -> None:
    run.relics += (relic,)
    change_hearts(turn, run, 0)  # keeps one heart if the relic has lowered full health
    turn.emit(RelicTaken(relic=relic))


def _camp(turn: Turn, run: WildsRun, index: int) -> None:
    """Applies a choice at a campfire. The first is a rest, and the others are practice with each attack."""
    fire = wilds_of(turn.content).campfire
    require(0 <= index <= len(ATTACKS), "no-way")
    if index:
        run.boons[ATTACKS[index - 1]] = run.boons.get(ATTACKS[index - 1], 0) + fire.power
        turn.emit(Sounded(sound="equip"))
    else:
        change_hearts(turn, run, healing(turn.content, run, fire.heals))


def _buy(turn: Turn, run: WildsRun, pedlar: Pedlar, index: int) -> None:
    asked, meal = (
        prices(turn.content, run, pedlar),
        healing(turn.content, run, wilds_of(turn.content).pedlar.meal_heals),
    )
    is_relic = index < len(pedlar.relics)
    require(0 <= index < len(asked) and index not in pedlar.sold and (is_relic or meal), "not-for-sale")
    require(run.coins >= asked[index], "too-dear")
    run.coins -= asked[index]
    pedlar.sold += (index,)
    turn.emit(Sounded(sound="buy"))
    if is_relic:
        _take(turn, run, pedlar.relics[index])
    else:
        change_hearts(turn, run, meal)
