"""Games too big to search whole, which are proved a part at a time."""

from functools import partial
from random import Random

import pytest

from tests.studio.softlocks.test_against_the_engine import counting_game, tiny_game
from tests.studio.softlocks.test_planted import EXIT, FIRE, cave, game
from tests.support.big_games import larger, loaded, needing_snacks, repeated
from tests.support.worlds import area, encounter, event, item, road, world
from webapp.studio.softlocks import detection, find_traps
from webapp.studio.softlocks.by_parts.proof import ProofByParts


@pytest.fixture
def by_parts_alone(monkeypatch):
    monkeypatch.setattr(detection._Survey, "search_whole", lambda _: iter(()))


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


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 600), marks=pytest.mark.soak)])
@pytest.mark.parametrize("make", [valleys, tiny_game, partial(tiny_game, fleeting=True), counting_game])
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


def test_a_trap_in_a_game_too_big_to_search_whole_is_pointed_out(by_parts_alone):
    nodes = road(start={}, inn=event("inn"), toll=event("toll"), door=event("end"))
    scenes = {
        "inn": [{"give": "key"}],
        "toll": [{"choices": [{"text": "Pay", "steps": [{"take": "key"}]}, {"text": "No", "to": "end"}]}],
        "end": [{"set": "the-end", "if": {"has": "key"}}],
    }
    doubt, suspect = find_traps(world(nodes, scenes=scenes, items={"key": item()}))
    assert "before it could prove that the ending can always be reached" in doubt.message
    assert (suspect.file, suspect.is_certain) == ("scenes/toll.json", False)
    assert "lose 'key'" in suspect.message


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
