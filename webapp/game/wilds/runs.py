"""Starts, deepens, leaves and ends a run in the Wilds. A save remembers only the map that the hero is on."""

from datetime import date

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.events import RunWon
from webapp.game.items import rewards
from webapp.game.state import DEEPEST, BestiaryEntry, BossBeaten, Campfire, Homecoming, Overlay, Pedlar, WildsRun
from webapp.game.story.calls import steps_of, with_called
from webapp.game.story.script import Do
from webapp.game.turn import Turn
from webapp.game.vocabulary import RunEnding
from webapp.game.wilds import stops
from webapp.game.wilds.config import WILDS
from webapp.game.wilds.generation import chart_at, wilds_of
from webapp.game.wilds.road_layout import ENTRY
from webapp.game.wilds.run_hero import change_hearts, healing, kit_of


def new_run(content: Content, seed: str, kit: str, tier: int = 1, day: date | None = None) -> WildsRun:
    run = WildsRun(seed, 1, day, kit=kit, tier=tier)
    run.relics = kit_of(content, run).relics
    return run


def fresh_seed(turn: Turn) -> str:
    return "".join(f"{int(turn.state.dice.roll() * 2**48):x}" for _ in range(2))


def arrive(turn: Turn, run: WildsRun) -> None:
    """Puts the hero at the entry of the run's depth."""
    state = turn.state
    forget_map(turn)
    run.chart, run.biome = chart_at(wilds_of(turn.content), run.seed, run.depth)
    state.stack.clear()
    state.run, state.map, state.node, state.came_from = run, WILDS, ENTRY, None
    state.best_depth = max(state.best_depth, run.depth)
    state.visited |= {state.here}


def go_deeper(turn: Turn, run: WildsRun) -> None:
    run.depth = min(run.depth + 1, DEEPEST)
    arrive(turn, run)


def open_stop(turn: Turn, run: WildsRun) -> None:
    """Opens the campfire or pedlar at this node. It marks these and events as done at once, so none can be repeated."""
    state, role = turn.state, turn.node.role
    if role == "campfire":
        state.stack.append(Campfire())
    elif role == "pedlar":
        state.stack.append(Pedlar(stops.relics_here(turn, run, wilds_of(turn.content).pedlar.wares)))
    if turn.node.kind == "event":
        _forget_events(turn)
        state.done |= {state.here}


def count_win(turn: Turn, run: WildsRun, enemy_id: str) -> None:
    """Banks the experience, unless the story's hero has outgrown the enemy, and notes it in the story's bestiary."""
    enemy, known = turn.foe(enemy_id), turn.state.bestiary.get(enemy_id, BestiaryEntry())
    run.fights += 1
    run.xp += enemy.xp * (enemy.level + wilds_of(turn.content).foes.outgrown > turn.level)
    turn.state.bestiary[enemy_id] = replace(known, beaten_wild=known.beaten_wild + 1)


def take_spoils(turn: Turn, run: WildsRun) -> list[Overlay]:
    """Rewards a win over an elite, a guardian or a boss, and returns the overlays to show over the map."""
    state, role = turn.state, turn.node.role
    if not (rank := wilds_of(turn.content).champion(role)):
        return []
    state.stage = None
    change_hearts(turn, run, healing(turn.content, run, rank.heals))
    overlays = stops.draft(turn, run)
    if role == "boss" and not run.won:
        overlays.insert(0, BossBeaten(state.tiers_won))
        run.won, state.tiers_won = True, max(state.tiers_won, run.tier)
        turn.emit(RunWon(tier=run.tier, kit=run.kit, daily=run.day is not None))
    return overlays


def leave(turn: Turn, run: WildsRun) -> None:
    """Suspends the run, to be resumed at the gate."""
    run.node = turn.state.node
    turn.state.run, turn.state.left_run = None, run


def resume(turn: Turn, run: WildsRun) -> None:
    state = turn.state
    state.stack.clear()
    state.run, state.left_run, state.map, state.came_from = run, None, WILDS, None
    state.node = run.node if run.node in turn.map.nodes else ENTRY


def finish(turn: Turn, run: WildsRun, felled_by: str | None = None) -> None:
    """Ends the run in hand or the one that was left, and pays its purse and experience to the story's hero."""
    state, role = turn.state, turn.node.role if felled_by else None
    if state.run:
        state.stack.clear()
        state.map, state.node, state.came_from, state.stage = turn.content.game.world, state.world_node, None, None
        state.visited |= {state.here}
    forget_map(turn)
    state.run = state.left_run = None
    state.hero.coins += run.coins
    ending: RunEnding = "won" if run.won else "lost" if felled_by else "gave-up"
    record = replace(run, seed="", bestiary={}, met={})
    card = Homecoming(run.depth, run.day is not None, ending, record, felled_by, role)
    rewards.announce(turn, [card, *rewards.gain_xp(turn, run.xp)])


def forget_map(turn: Turn) -> None:
    def kept(key: str) -> bool:
        return not key.startswith(WILDS)

    state = turn.state
    state.visited, state.done = frozenset(filter(kept, state.visited)), frozenset(filter(kept, state.done))
    state.unmasked = frozenset(filter(kept, state.unmasked))
    state.reached = {key: count for key, count in state.reached.items() if kept(key)}
    _forget_events(turn)


def _forget_events(turn: Turn) -> None:
    """Clears the steps and flags that events have recorded, so that each can give and roll again."""
    prefixes, flags = _traces_of_events(turn.content)
    turn.state.reached = {key: count for key, count in turn.state.reached.items() if not key.startswith(prefixes)}
    turn.state.flags -= flags


@cached_per_content
def _traces_of_events(content: Content) -> tuple[tuple[str, ...], frozenset[str]]:
    """How the events' keys in `State.reached` begin, and the flags that they draw."""
    scenes = with_called(content, content.wilds.events if content.wilds else ())
    steps = steps_of(content, scenes)
    flags = frozenset(flag for step in steps if isinstance(step, Do) for flag in step.actions.draw)
    return tuple(scene + sign for scene in scenes for sign in "#>"), flags
