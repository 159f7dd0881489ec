"""Fits a save to content that has changed under it. Unknown ids are kept, so undoing an edit restores them."""

from collections.abc import Container
from typing import assert_never

from msgspec.structs import replace

from webapp.game.combat.fights import fit_health
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.engine import copy_of
from webapp.game.flow import settle
from webapp.game.rosettes.awards import award_proved
from webapp.game.saves.aliases import follow_aliases
from webapp.game.saves.restaging import restage
from webapp.game.saves.scene_places import find_place
from webapp.game.state import (
    Activity,
    BestiaryEntry,
    BossBeaten,
    Campfire,
    Chest,
    Defeat,
    Draft,
    Fight,
    FightStory,
    Gate,
    Homecoming,
    LevelUp,
    Loot,
    Overlay,
    Pedlar,
    Prize,
    Reading,
    Shopping,
    State,
    Victory,
    Visit,
    WildsRun,
)
from webapp.game.story.prompts import choice_key, step_key
from webapp.game.story.script import AMOUNTS, Prompt
from webapp.game.turn import Turn
from webapp.game.wilds import runs, stops
from webapp.game.wilds.config import WILDS
from webapp.game.wilds.generation import wilds_of
from webapp.game.wilds.road_layout import GUARDIAN
from webapp.game.wilds.run_hero import hearts_of, kit_ids
from webapp.game.world import travel
from webapp.game.world.maps import place


def reconcile(content: Content, state: State) -> State:
    if state.content == content.hash and not (state.run and not state.run.chart):
        return state
    turn = Turn(content, follow_aliases(content, copy_of(state)))
    turn.state.content = content.hash
    turn.state.hero.name = state.hero.name or content.game.hero.name  # blank if its player deleted their data
    _repair_run(turn)
    _repair_location(turn)
    _refit_gear(turn)
    _fit_stacks(turn)
    _follow_rebalanced_gifts(turn)
    _follow_redirected_choices(turn)
    _drop_lost_interlude(turn)
    if not all(_resume(turn, activity) for activity in turn.state.stack):
        travel.give_up(turn)
    turn.state.stack = [activity for activity in turn.state.stack if activity not in (Prize(()), Draft(()))]
    restage(turn)
    settle(turn)
    award_proved(turn, content.rosettes)
    return turn.state


def _repair_run(turn: Turn) -> None:
    state, run = turn.state, turn.state.run
    if run and state.map != WILDS:
        runs.forget_map(turn)
        state.run = None
    elif not turn.content.wilds and (stranded := run or state.left_run):
        world = turn.content.maps[turn.content.game.world]
        state.world_node = state.world_node if state.world_node in world.nodes else world.entry
        runs.finish(turn, stranded)
    elif run and not run.chart:
        _give_run_a_kit(turn, run)


def _give_run_a_kit(turn: Turn, run: WildsRun) -> None:
    """Carries on a run that was saved before there were kits, whose winnings the hero already has.

    It keeps its depth and any fight, with a relic for each guardian behind it. Its seed was public, so it gets another.
    """
    state, content = turn.state, turn.content
    stack, node, passed = state.stack.copy(), state.node, place(WILDS, GUARDIAN) in state.done
    new = replace(runs.new_run(content, runs.fresh_seed(turn), kit_ids(content)[0]), depth=run.depth)
    new.relics += stops.relics_here(turn, new, min(run.depth - 1 + passed, wilds_of(content).depths))
    runs.arrive(turn, new)
    if passed or node == GUARDIAN:
        state.node = GUARDIAN
        state.done |= {state.here} if passed else set()
    fight = next((activity for activity in stack if isinstance(activity, Fight)), None)
    if fight:
        fight.credit, fight.known_before, fight.snack = fight.credit and state.here, None, None
        fight.hero = replace(fight.hero, health=0 if fight.ending == "lost" else hearts_of(content, new))
        new.bestiary[fight.enemy], new.met[fight.enemy] = BestiaryEntry(), (new.depth, turn.node.role or "fight")
    kept = Fight | Overlay | Visit if node == GUARDIAN and fight else Fight | Overlay
    state.stack = [activity for activity in stack if isinstance(activity, kept)]
    state.stage = state.stage if fight else None


def _repair_location(turn: Turn) -> None:
    state, maps, world = turn.state, turn.content.maps, turn.content.game.world
    if state.world_node not in maps[world].nodes:
        state.world_node = maps[world].entry
    if state.map not in maps and not state.run:
        state.stack.clear()
        travel.cross(turn, world, state.world_node)
    if state.came_from not in turn.map.nodes:
        state.came_from = None
    if state.node not in turn.map.nodes:
        state.stack.clear()
        travel.cross(turn, state.map, state.came_from or turn.map.entry)
    state.visited |= {state.here}


def _refit_gear(turn: Turn) -> None:
    worn = turn.state.hero.worn
    for slot, item_id in list(worn.items()):
        if (item := turn.content.items.get(item_id)) and item.slot != slot:
            del worn[slot]
            if item.slot:
                worn.setdefault(item.slot, item_id)


def _fit_stacks(turn: Turn) -> None:
    """Keeps each stack within what the bag holds, which is one of an item that no longer stacks."""
    state, items = turn.state, turn.content.items

    def fitted(pieces: dict[str, int], held: Container[str]) -> dict[str, int]:
        counts = {item: min(count, items[item].most) if item in items else count for item, count in pieces.items()}
        return {item: count for item, count in counts.items() if count > 1 and item in held}

    state.hero.pieces = fitted(state.hero.pieces, state.hero.items)
    state.sold_pieces = fitted(state.sold_pieces, state.sold)


@cached_per_content
def _gift_keys(content: Content) -> list[str]:
    keys = (step_key(scene_id, step) for scene_id, scene in content.scenes.items() for step in scene.steps)
    return [key for key in keys if AMOUNTS in key]


def _follow_rebalanced_gifts(turn: Turn) -> None:
    """Keeps a gift marked as received when only its amounts were edited."""
    reached, steps = turn.state.reached, _gift_keys(turn.content)
    for old in sorted(key for key in reached.keys() - steps if AMOUNTS in key):
        prefix = old.rpartition(AMOUNTS)[0] + AMOUNTS
        if new := next((key for key in steps if key.startswith(prefix) and key not in reached), None):
            reached[new] = reached.pop(old)


@cached_per_content
def _once_choices(content: Content) -> dict[str, tuple[str, str]]:
    """The scene and text of each `once` choice, by its key."""
    return {
        choice_key(Reading(scene_id), way): (scene_id, way.original or way.text)
        for scene_id, scene in content.scenes.items()
        for step in scene.steps
        if isinstance(step, Prompt)
        for way in step.choices
        if way.once
    }


def _follow_redirected_choices(turn: Turn) -> None:
    """Keeps a `once` choice spent when it leads to another label, or to steps of its own."""
    reached, choices = turn.state.reached, _once_choices(turn.content)
    for old in sorted(key for key in reached.keys() - choices.keys() if ">" in key):
        scene_id, _, text = old.partition(">")
        alike = (key for key, choice in choices.items() if choice == (scene_id, text.partition(">")[2]))
        if new := next((key for key in alike if key not in reached), None):
            reached[new] = reached.pop(old)


def _drop_lost_interlude(turn: Turn) -> None:
    """Goes straight back to a fight, if a scene that it was broken off for has been deleted."""
    stack, fight = turn.state.stack, turn.state.fight
    above = stack[stack.index(fight) + 1 :] if fight else []
    if any(isinstance(activity, Reading) and activity.scene not in turn.content.scenes for activity in above):
        del stack[-len(above) :]


def _resume(turn: Turn, activity: Activity) -> bool:
    """Repairs an activity, and returns whether it can go on."""
    content = turn.content
    match activity:
        case Reading() if activity.scene in content.scenes:
            find_place(turn, activity)
        case Fight() if activity.enemy in content.enemies:
            enemy = turn.foe(activity.enemy)
            fit_health(turn, activity)
            untouched = activity.last is None
            activity.foe = replace(
                activity.foe, health=enemy.health if untouched else min(activity.foe.health, enemy.health)
            )
            activity.phase = min(activity.phase, len(enemy.stances) - 1)
            if enemy.tells_story:
                activity.story = replace(activity.story or FightStory(), settled=False)
        case Reading() | Fight():
            return False
        case Shopping():
            return activity.shop in content.shops
        case Defeat():
            return activity.enemy in content.enemies
        case Chest():
            return turn.node.kind == "treasure"
        case Prize():
            activity.items = tuple(item for item in activity.items if item in content.items)
        case Gate():
            return content.wilds is not None
        case Draft() | Pedlar():
            kept = tuple(relic for relic in activity.relics if relic in content.relics)
            if isinstance(activity, Pedlar):
                places = [index for index, relic in enumerate(activity.relics) if relic in kept]
                places.append(len(activity.relics))
                activity.sold = tuple(places.index(old) for old in activity.sold if old in places)
            activity.relics = kept
            return turn.state.run is not None
        case Campfire() | BossBeaten():
            return turn.state.run is not None
        case Visit(destination=str(destination)):
            map_id, _, node_id = destination.partition("/")
            if map_id not in content.maps or node_id not in content.maps[map_id].nodes:
                activity.destination = None
        case Visit() | Victory() | Loot() | LevelUp() | Homecoming():
            pass
        case _:
            assert_never(activity)
    return True
