"""Games too big to search whole, which are proved a part at a time."""

import re
from functools import partial
from itertools import permutations
from random import Random

import pytest
from click.testing import CliRunner

from tests.studio.softlocks.test_against_the_engine import counting_game, tiny_game, truth
from tests.studio.softlocks.test_planted import EXIT, FIRE, cave, door, game, offer
from tests.support.big_games import larger, loaded, needing_snacks, repeated, with_a_key_to_lose
from tests.support.folders import sample, write
from tests.support.worlds import area, encounter, event, item, road, world
from webapp.cli import sss
from webapp.studio.softlocks import find_traps
from webapp.studio.softlocks.by_parts.proof import ProofByParts


def valleys(dice):
    """Three maps that give, take and ask for the same few things, the last of them behind a lock."""

    def asked():
        wanted = dice.choice(["a", "b", {"has": "key"}, {"done": "one/far"}, {"not": "a"}, {"not": "b"}])
        return dice.choice([wanted, wanted, {"any": [wanted, "b"]}])

    def step():
        deed = dice.choice([{"set": "a"}, {"set": "b"}, {"give": "key"}] * 2 + [{"clear": "a"}, {"take": "key"}])
        return deed | ({"if": asked()} if dice.random() < 0.4 else {}) | {"once": dice.random() < 0.4}

    def lock():
        return {"lock": {"until": asked(), "says": "No."}} if dice.random() < 0.4 else {}

    maps, scenes = {}, {"end": [{"set": "the-end", "if": asked()}]}
    for name in "one", "two", "three":
        scenes |= {f"{name}-{spot}": [step(), step()] for spot in ("near", "far")}
        far = event("end" if name == "three" else f"{name}-far")
        nodes = road(gate={"kind": "exit", "to": "world"}, near=event(f"{name}-near"), bar=encounter("slime") | lock())
        maps[name] = area(nodes | {"far": far | {"at": [9, 9], "links": ["bar"]}})
    doors = {name: {"kind": "location", "to": name, "at": [0, 0], "links": ["start"]} | lock() for name in maps}
    return world(road(start={}) | doors, maps=maps, scenes=scenes, items={"key": item()})


RANDOM_GAMES = [valleys, tiny_game, partial(tiny_game, fleeting=True), counting_game]


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 600), marks=pytest.mark.soak)])
@pytest.mark.parametrize("make", RANDOM_GAMES)
def test_what_the_parts_prove_the_whole_search_finds_true(make, seeds, monkeypatch):
    both = [make(Random(seed)) for seed in seeds]
    with_proof = [find_traps(content) for content in both]
    monkeypatch.setattr(ProofByParts, "secure", lambda *_: None)
    assert with_proof == [find_traps(content) for content in both]
    assert len(set(map(bool, with_proof))) == 2


def test_most_sound_games_need_no_whole_search(request):
    sound = [content for seed in range(20) if not find_traps(content := valleys(Random(seed)))]
    request.getfixturevalue("by_parts_alone")
    assert sum(not find_traps(content) for content in sound) > len(sound) / 2


@pytest.mark.parametrize(
    "make", [pytest.param(needing_snacks, marks=pytest.mark.long), pytest.param(larger, marks=pytest.mark.soak)]
)
def test_the_shipped_game_with_more_to_it_is_proved(make, by_parts_alone):
    told = []
    assert find_traps(make(), on_progress=lambda done, total: told.append(done / total)) == []
    assert told == sorted(told)
    assert 0 < told[0] < 0.5 < told[-1] <= 1


def faults(traps):
    """Which of the game's goals are certainly not always in reach."""
    return {goal for trap in traps for goal in ("the ending", "puzzle") if trap.is_certain and goal in trap.message}


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 400), marks=pytest.mark.soak)], ids=["few", "many"])
@pytest.mark.parametrize("make", RANDOM_GAMES)
def test_the_parts_fail_no_sound_game_and_most_of_the_others(make, seeds, request):
    games = [make(Random(seed)) for seed in seeds]
    exact = [faults(find_traps(content)) for content in games]
    request.getfixturevalue("by_parts_alone")
    confirmed = 0
    for seed, content, true in zip(seeds, games, exact, strict=True):
        traps = find_traps(content)
        # Where the ending can be lost, the whole search does not go on to name each puzzle that is lost with it.
        assert faults(traps) <= true or "the ending" in true, seed
        assert faults(traps) or not true or any("before it could prove" in trap.message for trap in traps), seed
        confirmed += bool(faults(traps))
    assert confirmed > 0.8 * sum(map(bool, exact))


@pytest.mark.parametrize(
    "seeds", [pytest.param(range(6), marks=pytest.mark.long), pytest.param(range(6, 150), marks=pytest.mark.soak)]
)
@pytest.mark.parametrize("make", [tiny_game, counting_game])
def test_the_parts_say_of_the_ending_only_what_the_engine_bears_out(make, seeds, by_parts_alone):
    for seed in seeds:
        can_end, can_be_lost, _ = truth(content := make(Random(seed)))
        about_it = [trap for trap in find_traps(content) if "the ending" in trap.message]
        assert can_be_lost or not can_end or not faults(about_it), seed
        assert about_it or (can_end and not can_be_lost), seed
        assert not can_end or not any("can never" in trap.message for trap in about_it), seed


def toll(*, until=None, **scenes):
    """A toll that takes the key to the ending. It lies in a cave within a wood, which is behind a gate."""
    gate = encounter("slime", lock={"until": until or {"has": "key"}, "says": "No."})
    nodes = road(start={}, inn=event("inn"), door=event("end"), gate=gate, wood={"kind": "location", "to": "wood"})
    maps = {
        "wood": area(road(edge=EXIT, hole={"kind": "exit", "to": "cave"})),
        "cave": area(road(mouth={"kind": "exit", "to": "wood"}, toll=event("toll"))),
    }
    usual = {
        "inn": [{"give": "key"}],
        "toll": [{"choices": [{"text": "Pay", "steps": [{"take": "key"}]}, {"text": "No", "to": "end"}]}],
        "end": [{"set": "the-end", "if": {"has": "key"}}],
    }
    return world(nodes, maps=maps, scenes=usual | scenes, items={"key": item()})


def test_a_trap_in_a_game_too_big_to_search_whole_is_confirmed_with_its_steps(by_parts_alone):
    [trap] = (trap for trap in find_traps(toll()) if "the ending" in trap.message)
    assert (trap.file, trap.is_certain) == ("scenes/toll.json", True)
    steps = trap.message.partition("after this the ending can no longer be reached. Steps: ")[2]
    assert re.fullmatch(
        r"\(1\) world/inn: get 'key'; \(2\) world/gate: .* cave/toll: choose \"Pay\", lose 'key'", steps
    )


def test_a_suspect_that_no_player_can_come_to_fails_nothing(by_parts_alone):
    either = [{"text": side, "steps": [{"set": side, "clear": other}]} for side, other in permutations(["near", "far"])]
    inn = [{"give": "key"}, {"choices": either}]
    traps = find_traps(toll(inn=inn, until=["near", "far"]))
    assert any("the ending may be out of reach" in trap.message for trap in traps)
    assert not any(trap.is_certain for trap in traps)


@pytest.mark.parametrize("command", ["check", "publish"])
def test_a_confirmed_trap_fails_the_check_and_is_not_published(command, tmp_path, by_parts_alone):
    steps = [{"set": "lit", "once": True}, *offer({"clear": "lit"})]
    nodes = road(start={}, inn=event("inn"), door=door("lit"))
    files = {path: data for path, data in sample().items() if path != "maps/cave.json"} | {
        "maps/world.json": area(nodes),
        "scenes/inn.json": {"stage": "field", "steps": steps},
        "scenes/finale.json": {"stage": "field", "steps": [{"set": "the-end"}]},
    }
    result = CliRunner().invoke(sss, [command, str(write(tmp_path, files))])
    assert result.exit_code == 1 and "after this the ending can no longer be reached" in result.stdout, result.output


@pytest.mark.parametrize(
    ("make", "file"),
    [
        pytest.param(partial(with_a_key_to_lose, 2), "scenes/wishing.json", marks=pytest.mark.long),
        pytest.param(partial(with_a_key_to_lose, 5), "scenes/wishing.json", marks=pytest.mark.soak),
        pytest.param(partial(larger, trapped=True), "scenes/trial.json", marks=pytest.mark.soak),
    ],
)
def test_a_trap_late_in_a_big_game_is_confirmed(make, file, by_parts_alone):
    assert {trap.file for trap in find_traps(make()) if trap.is_certain} == {file}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (cave([{"set": "lit", "if": FIRE}], chest="cake", inn="ember"), "which the map 'cave' does not supply"),
        (game([{"give": "key"}], maps={"moon": area(road(gate=EXIT))}), "this map can never be reached"),
    ],
)
def test_a_fault_that_needs_no_search_is_certain_in_a_game_too_big_to_search_whole(content, words, by_parts_alone):
    [fault] = find_traps(content)
    assert fault.is_certain and words in fault.message


@pytest.mark.soak
@pytest.mark.parametrize("in_order", [True, False])
def test_five_times_the_shipped_game_is_proved(in_order, by_parts_alone):
    assert find_traps(loaded(repeated(5, in_order=in_order))) == []
