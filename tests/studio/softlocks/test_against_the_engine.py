"""On tiny random games, the search must agree with trying every command in every state of the real engine."""

from collections import defaultdict
from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from tests.support.worlds import area, each, enemy, event, item, road, world
from webapp.game import commands
from webapp.game.combat.habits import Habits
from webapp.game.dice import Dice
from webapp.game.engine import apply, new_game
from webapp.game.state import BestiaryEntry, Fight, Prize, Reading, Shopping
from webapp.game.story.calls import travel_destinations
from webapp.game.world.maps import place
from webapp.studio.softlocks import find_traps

FLAGS, ITEMS, ENEMIES = ("a", "b"), ("key", "ember"), ("slime", "thief")
HIGHEST = {"n": 2, "oil": 8, "flask": 8}  # where the engine's numbers are cut off, so that its states are few


def tiny_game(dice, fleeting=False):
    def condition():
        flag, thing = dice.choice(FLAGS), dice.choice(ITEMS)
        part = dice.choice(
            [flag, flag, {"has": thing}, {"element": "fire"}, {"counted": {"n": 2}}, {"done": "world/n1"},
             {"defeated": dice.choice(ENEMIES)}, {"any": [flag, {"has": thing}]}]
        )  # fmt: skip
        return {"not": part} if dice.random() < 0.35 else part

    def actions():
        flag, thing = dice.choice(FLAGS), dice.choice(ITEMS)
        return dice.choice([{"set": flag}, {"give": thing}] * 2 + [{"clear": flag}, {"take": thing}, {"count": "n"}])

    def sometimes(chance, **keys):
        return keys if dice.random() < chance else {}

    def step(callable_scenes, labels=("last", "leave")):
        def way(text):
            return {"text": text, "to": dice.choice(["next", "last", "leave"])} | sometimes(0.3, once=True)

        fight = {"fight": dice.choice(ENEMIES)} | sometimes(0.4, lost="last")
        choices = {
            "choices": [way("A") | sometimes(0.4, **{"if": condition()}), way("B") | sometimes(0.4, steps=actions())]
        }
        kinds = [actions(), actions(), actions(), fight, choices, {"jump": dice.choice(labels)}]
        kinds += [{"then": actions(), "else": actions(), "if": condition()}]
        kinds += [{"travel": dice.choice(["cave/n3", "world/n2"])}]
        kinds += [{"shop": "stall"}, *({"call": name} for name in callable_scenes)]
        return dice.choice(kinds) | sometimes(0.35, **{"if": condition()}) | sometimes(0.25, once=dice.random() < 0.7)

    def node(name, earlier):
        kind = dice.choice(
            [{"kind": "event", "scene": name} | sometimes(0.3, repeats=False) | sometimes(0.3, auto=True)] * 3
            + [{"kind": "encounter", "scene": name} | sometimes(0.3, auto=False)]
            + [{"kind": "encounter", "fights": dice.choice(ENEMIES), "gives": actions()}]
            + [{"kind": "secret", "opens": condition(), "scene": name}]
        )
        return {"links": dice.sample(earlier, dice.randint(1, min(2, len(earlier))))} | kind

    def locked(chance):
        return sometimes(chance, lock={"until": condition(), "says": "No."})

    nodes = {"start": {}}
    for name in "n1", "n2":
        nodes[name] = node(name, list(nodes)) | locked(0.2)
    nodes["door"] = {"kind": "location", "links": dice.choice(list(nodes)), "to": "cave"} | locked(0.3)
    nodes["goal"] = {"kind": "event", "links": "n2", "scene": "finale"} | locked(1)
    for index, each_node in enumerate(nodes.values()):
        each_node["at"] = [index, index**2]  # no three in a line, so that a walk to a neighbour goes straight there
    cave = {"mouth": {"kind": "exit", "at": [0, 0], "to": "world"}, "n3": node("n3", ["mouth"]) | {"at": [1, 0]}}
    if fleeting:
        for each_node in dice.sample([*map(nodes.get, ("n1", "n2", "door")), cave["n3"]], 2):
            each_node["if"] = condition()
        nodes["door"] |= sometimes(0.3, arrive="n3") if cave["n3"]["kind"] == "event" else {}
    scenes = {n: [step(["aside"]), step([]), {"label": "last"}, step([], ["leave"])] for n in ("n1", "n2", "n3")}
    return world(
        maps={"world": area(nodes), "cave": area(cave)},
        scenes=scenes | {"aside": [step([]), {"label": "last"}], "finale": [{"set": "the-end"}]},
        items={"key": item(**sometimes(0.5, price=2)), "ember": item("sorcery", element="fire")},
        shops={"stall": {"name": "Stall", "stock": [{"item": "key", "if": condition()}]}},
        enemies={
            "slime": enemy(health=1, **dice.choice([{"prizes": list(ITEMS)}, {"then": actions()}])),
            "thief": enemy(health=1, power=each(0), flees_after=1, drops=dice.choice(ITEMS)),
        },
    )


def counting_game(dice):
    """Two scenes and a locked door, which turn on luck, and on either a counter or a stack."""
    is_stack = dice.random() < 0.5

    def condition():
        amount = dice.randint(1, 3)
        compared = dice.choice([amount, amount, {dice.choice(["under", "at_most", "is", "over"]): amount}])
        part = {"has": {"flask": compared}} if is_stack else {"counted": {"oil": compared}}
        return {"not": part} if dice.random() < 0.2 else part

    def step():
        amount, luck = dice.randint(1, 2), {"chance": 0.5}
        pieces = [{"give": {"flask": amount}}] * 2 + [{"take": {"flask": amount}}, {"shop": "stall"}]
        counts = [{"count": {"oil": amount}}] * 2 + [{"count": {"oil": -amount}}, {"set_count": {"oil": amount}}]
        kind = dice.choice([*(pieces if is_stack else counts), {"choices": ["A", {"text": "B", "to": "end"}]}])
        test = dice.choice([{}, {}, {}, {"if": condition()}, {"if": luck}, {"if": {"any": [luck, condition()]}}])
        return kind | test | {"once": dice.random() < 0.7}

    inns = {name: event(name, repeats=dice.random() < 0.7) for name in ("n1", "n2")}
    return world(
        road(**inns, goal=event("finale", lock={"until": condition(), "says": "No."})),
        scenes={name: [step(), step()] for name in inns} | {"finale": [{"set": "the-end"}]},
        items={"flask": item(stacks=True, price=2)},
        shops={"stall": {"name": "Stall", "stock": dice.choice([[], ["flask"]]), "buys": dice.random() < 0.5}},
    )


class LoadedDice(Dice):
    """Each bit of the seed makes one roll low or high."""

    def roll(self):
        self.rolls += 1
        return 0.99 * (self.seed >> self.rolls - 1 & 1)


def outcomes(content, state, wish):
    """The states that a command can lead to, for every way that the chances in a scene can fall."""
    if "flask" not in content.items:
        return [apply(content, state, wish)[0]]
    found = [apply(content, replace(state, dice=LoadedDice(0)), wish)[0]]
    luckier = (replace(state, dice=LoadedDice(bits)) for bits in (range(1, 4) if found[0].dice.rolls else ()))
    return found + [apply(content, each, wish)[0] for each in luckier]


def wishes(content, state):
    match state.activity:
        case None:
            walks = map(commands.Walk, content.maps[state.map].nodes[state.node].links)
            return [*walks, commands.Enter(), commands.GoHome(), commands.Equip("ember"), commands.Equip("spark")]
        case Fight() as fight:
            return [commands.Pick("shield"), commands.RunAway(), *[commands.Pick("sword")] * (fight.enemy == "thief")]
        case Reading() | Prize():
            return [commands.Continue(), commands.Choose(0), commands.Choose(1)]
        case activity:
            ware = "flask" if "flask" in content.items else "key"
            trade = [commands.Buy(ware), commands.Sell(ware), commands.BuyBack(ware)] * isinstance(activity, Shopping)
            return [commands.Continue(), commands.Equip("ember"), commands.Equip("spark"), *trade]


def plain(content, state):
    """The state without what the search leaves out. Enemies always pick Sword."""
    state.dice, state.habits, state.prompted, state.stage, state.hero.coins = Dice(1), Habits(), 0, None, 9
    state.bestiary = {name: BestiaryEntry(beaten=min(known.beaten, 1)) for name, known in state.bestiary.items()}
    state.bestiary = {name: known for name, known in state.bestiary.items() if known.beaten or state.fight}
    state.reached = dict.fromkeys(state.reached, 1)
    for numbers in state.counters, state.hero.pieces, state.sold_pieces:
        numbers.update({name: min(number, HIGHEST[name]) for name, number in numbers.items()})
    state.hero.items.sort()
    # A closed secret that the hero has been sent to can be walked to afterwards.
    sent_to = {place(*spot) for spot in travel_destinations(content)} - state.opened
    state.visited = (state.visited & sent_to) | {state.here}
    if state.fight:
        state.fight.plan = "sword"
    if content.maps[state.map].nodes[state.node].passable:
        state.came_from = None
    return msgpack.encode(state, order="deterministic")


def truth(content):
    """Whether the ending can be reached, whether it can be lost, and the places that can be reached."""
    first = new_game(content, 1)
    states, sources, places = {plain(content, first): first}, defaultdict(list), {first.here}
    for key in (queue := list(states)):
        for after in (one for wish in wishes(content, states[key]) for one in outcomes(content, states[key], wish)):
            if after.hero is not states[key].hero:  # or else the command was refused
                places |= after.visited
                sources[found := plain(content, after)].append(key)
                if found not in states:
                    states[found] = after
                    queue.append(found)
    hopeful = {key for key, state in states.items() if "the-end" in state.flags}
    for key in (queue := list(hopeful)):
        queue += set(sources[key]) - hopeful
        hopeful.update(sources[key])
    return bool(hopeful), 0 < len(hopeful) < len(states), places


def agree(seed, game=tiny_game, **options):
    content = game(Random(seed), **options)
    can_end, can_be_lost, places = truth(content)
    traps = find_traps(content)
    assert any("ending can never be reached" in trap.message for trap in traps) != can_end, seed
    assert any("ending can no longer" in trap.message for trap in traps) == can_be_lost, seed

    missed = set()
    for map_id, each_map in content.maps.items():
        unseen = {node_id for node_id in each_map.nodes if place(map_id, node_id) not in places}
        first = {n for n in unseen if each_map.nodes[n].kind == "secret" or set(each_map.nodes[n].links) - unseen}
        missed |= {"entry"} if unseen == each_map.nodes.keys() else first
    assert {t.where[:2][-1] for t in traps if t.file.startswith("maps/") and "can never" in t.message} == missed, seed
    return can_end, can_be_lost


def test_the_search_agrees_with_the_engine():
    assert {agree(seed) for seed in range(14)} == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 150), marks=pytest.mark.soak)])
def test_the_search_agrees_about_nodes_that_come_and_go(seeds):
    assert len({agree(seed, fleeting=True) for seed in seeds}) > 1


@pytest.mark.soak
def test_the_search_agrees_with_the_engine_on_many_more():
    assert {agree(seed) for seed in range(14, 300)} == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 250), marks=pytest.mark.soak)], ids=["few", "many"]
)
def test_the_search_counts_as_the_engine_does(seeds):
    assert {agree(seed, counting_game) for seed in seeds} == {(False, False), (True, False), (True, True)}
