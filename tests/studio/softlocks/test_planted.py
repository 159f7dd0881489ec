"""Traps of many kinds, each beside a near miss that must pass."""

import json
from functools import partial

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.support.folders import sample, write
from tests.support.worlds import GAME, area, encounter, enemy, event, item, road, world
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.folders import SHIPPED_CONTENT
from webapp.game.story import script
from webapp.studio.softlocks import find_traps
from webapp.studio.softlocks.script_logic import ACTIONS, CONDITIONS

KEY, FIRE = {"has": "key"}, {"element": "fire"}
EXIT = {"kind": "exit", "to": "world"}


def door(until, **keys):
    return event("finale", lock={"until": until, "says": "Shut."}, **keys)


def game(inn, until=KEY, *, node=None, nodes=None, **added):
    """An inn with this scene, and past it a door to the ending."""
    row = road(start={}, inn=event("inn", **node or {}), **nodes or {}, door=door(until))
    scenes = {"inn": inn, "finale": [{"set": "the-end"}]} | added.pop("scenes", {})
    items = {"key": item(), "cake": item(), "ember": item("sorcery", element="fire")} | added.pop("items", {})
    return world(row, scenes=scenes, items=items, **added)


def blamed(content, *, only_certain=False):
    traps = (trap for trap in find_traps(content) if trap.is_certain or not only_certain)
    return [":".join(map(str, (trap.file, *trap.where))) for trap in traps]


def offer(*steps, **keys):
    return [{"choices": [{"text": "Yes", **keys}, {"text": "No", "to": "end"}]}, *steps]


def taken(safe):
    return game([{"give": "key", "once": not safe}, *offer({"take": "key"})])


def cleared(safe):
    return game([{"set": "lit", "once": not safe}, *offer({"clear": "lit"})], "lit")


def negated(safe):
    return game(
        [{"clear": "rude", "if": {"has": "stick" if safe else "cake"}}, *offer({"set": "rude"})], {"not": "rude"}
    )


def asked_once(safe):
    return game(
        [{"choices": [{"text": "Key?", "once": not safe}, {"text": "Bye", "to": "end"}]}, *offer({"give": "key"})]
    )


def left_early(safe):
    return game(
        [{"jump": "leave", "if": "met"}, {"set": "begun" if safe else "met"}, {"fight": "slime"}, {"give": "key"}]
    )


def lost_label(safe):
    return game([{"fight": "slime", "lost": "leave" if safe else "end"}, {"give": "key"}], node={"repeats": False})


def escaped(safe):
    slime = enemy(drops="key", flees_after=3)
    return game([{"fight": "slime", "once": not safe}], enemies={"slime": slime})


def eaten(safe):
    inn = [{"give": "key", "once": True}, {"fight": "slime"}]
    return game(inn, items={"key": item("charm" if safe else "snack")})


def unlucky(safe):
    return game([{"fight": "slime"}], enemies={"slime": enemy(drops={"item": "key", "chance": 100 if safe else 99})})


def wrong_prize(safe):
    stall = {"name": "Stall", "stock": [{"item": "key", "if": {"defeated": "slime"}}] if safe else ["cake"]}
    boss, items = enemy(prizes=["cake", "key"]), {"key": item(price=5)}
    shops = {"stall": stall | {"buys": False}}
    return game([{"fight": "slime"}, {"shop": "stall"}], enemies={"slime": boss}, items=items, shops=shops)


def sold(safe):
    """The key can be bought back, unless the stall opens only once."""
    shops = {"stall": {"name": "Stall", "stock": ["cake"]}}
    inn = [{"give": "key"}, {"shop": "stall", "once": not safe}]
    return game(inn, items={"key": item(price=5), "cake": item(price=1)}, shops=shops)


def sold_to_a_pedlar(safe):
    """Another shop sells it back, provided that it buys."""
    shops = {"pedlar": {"name": "Pedlar", "stock": []}, "stall": {"name": "Stall", "stock": [], "buys": safe}}
    inn = [{"give": "key"}, {"shop": "pedlar", "once": True}, {"shop": "stall"}]
    return game(inn, items={"key": item(price=5)}, shops=shops)


def stolen_by_the_fallen(safe):
    slime = enemy(then={"take": "cake" if safe else "key"})
    return game([{"give": "key"}, {"fight": "slime"}], enemies={"slime": slime})


def counted_past(safe):
    until = {"counted": {"knocks": 2}, "not": {"counted": {"knocks": 3}}}
    return game([{"count": "knocks", **({"if": {"not": {"counted": {"knocks": 2}}}} if safe else {})}], until)


def met_on_the_road(safe):
    field = area(road(gate=EXIT, lane={}), random={"rate": 10, "scenes": "pedlar"})
    pedlar = [{"give": "key"}, {"fight": "slime"}][:: 1 if safe else -1]
    nodes = {"field": {"kind": "location", "to": "field"}}
    return game(["uncle: Hm."], nodes=nodes, maps={"field": field}, scenes={"pedlar": pedlar})


def no_return(safe):
    """Nothing is lost here. The key is only left behind."""
    isle = area(road(jetty=EXIT, chest={"kind": "treasure", "gives": {"give": "key"}}))
    ferry = [{"jump": "leave", "if": "sailed"}, {"set": "begun" if safe else "sailed"}]
    nodes = {"ferry": {"kind": "location", "to": "isle", "scene": "ferry"}}
    return game(["uncle: Hm."], nodes=nodes, maps={"isle": isle}, scenes={"ferry": ferry})


def shut_in(safe):
    way_out = [{"text": "Out", "to": "end", "if": KEY if safe else {"has": "cake"}}]
    return game([{"give": "key"}, *offer({"label": "cell"}, {"choices": [{"text": "Wait", "to": "cell"}, *way_out]})])


def stuck_on(safe):
    gifts = [{"give": ["pan", "lid"] if safe else "pan"}]
    hero = {"hero": GAME["hero"] | {"gear": ["stick", "spark"]}}
    return game(gifts, {"has": "pan", "not": {"wearing": "pan"}}, items={"pan": item("shield")}, game=hero)


def too_poor(safe):
    return game([{"jump": "end", "if": {"not": {"coins": 5}}}, {"give": "key"}], node={"repeats": safe})


def beaten_too_soon(safe):
    foe = enemy(phases=[{"at" if safe else "round": 3, "scene": "confession"}])
    return game([{"fight": "slime"}], enemies={"slime": foe}, scenes={"confession": [{"give": "key"}]})


def unprepared(safe):
    foe = enemy(phases=[{"if": {"has": "stick" if safe else "cake"}, "scene": "confession"}])
    cupboard = {"cupboard": {"kind": "treasure", "gives": {"give": "cake"}}}
    return game([{"fight": "slime"}], nodes=cupboard, enemies={"slime": foe}, scenes={"confession": [{"give": "key"}]})


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        (taken, "scenes/inn.json:steps:2:take"),
        (cleared, "scenes/inn.json:steps:2:clear"),
        (negated, "scenes/inn.json:steps:1:choices:0"),
        (asked_once, "scenes/inn.json:steps:1:choices:1"),
        (left_early, "scenes/inn.json:steps:2"),
        (lost_label, "scenes/inn.json:steps:0"),
        (escaped, "enemies/slime.json:flees_after"),
        (eaten, "items/key.json:slot"),
        (unlucky, "enemies/slime.json:drops:0"),
        (wrong_prize, "enemies/slime.json:prizes"),
        (sold, "scenes/inn.json:steps:1"),
        (sold_to_a_pedlar, "scenes/inn.json:steps:1"),
        (stolen_by_the_fallen, "enemies/slime.json:then:take"),
        (counted_past, "scenes/inn.json:steps:0:count"),
        (met_on_the_road, "scenes/pedlar.json:steps:0"),
        (no_return, "maps/isle.json:nodes:jetty"),
        (shut_in, "scenes/inn.json:steps:1:choices:0"),
        (stuck_on, "items/pan.json:slot"),
        (too_poor, "scenes/inn.json:steps:0"),
        (beaten_too_soon, "scenes/inn.json:steps:0"),
        (unprepared, "scenes/inn.json:steps:0"),
    ],
)
def test_a_planted_trap_is_blamed_on_its_step_and_its_near_miss_passes(planted, fault, request):
    assert fault in blamed(planted(safe=False))
    assert blamed(planted(safe=True)) == []
    request.getfixturevalue("by_parts_alone")
    assert fault in blamed(planted(safe=False), only_certain=True)
    assert blamed(planted(safe=True), only_certain=True) == []


def test_the_steps_name_what_matters_and_nothing_else():
    nodes = {"chest": {"kind": "treasure", "gives": {"give": "cake"}}, "toll": event("toll")}
    inn = [{"set": "chatted"}, {"say": "uncle: Again?", "if": "chatted"}, {"give": "key"}]
    [trap] = find_traps(game(inn, nodes=nodes, scenes={"toll": {"stage": "field", "steps": offer({"take": "key"})}}))
    assert (trap.file, trap.where) == ("scenes/toll.json", ("steps", 1, "take"))
    assert trap.message.endswith("""(1) world/inn: get 'key'; (2) world/toll: choose "Yes", lose 'key'""")


def test_a_sale_that_cannot_be_undone_is_among_the_steps():
    [trap] = find_traps(sold(safe=False))
    assert "sell 'key'" in trap.message


def test_an_ending_that_never_comes_is_reported():
    assert blamed(game([{"give": "key", "if": KEY}])) == ["game.json:ending"]


@pytest.mark.parametrize(
    ("opens", "sealed"),
    [
        ({"flag": ["tea", "coffee"]}, True),
        ({"any": ["tea", "coffee"]}, False),
        ({"counted": {"cups": 2}}, True),
        ({"counted": {"cups": 1}}, False),
        ({"level": 4}, True),
        ({"level": 3, "season": "winter", "coins": 99, "beaten": 9}, False),
        ({"flag": "sipping"}, True),
        ({"explored": "world", "cleared": "world"}, False),
    ],
)
def test_a_secret_that_can_never_open_is_reported(opens, sealed):
    cups = [
        {"jump": "end", "if": {"any": ["tea", "coffee"]}},
        {"count": "cups", "set": "sipping"},
        {"clear": "sipping"},
    ]
    inn = [{"give": "key"}, *cups, {"set": "coffee", "if": {"coins": 2}}, {"set": "tea", "if": {"not": "coffee"}}]
    row = road(secret={"kind": "secret", "opens": opens}, start={}, inn=event("inn"), door=door(KEY))
    content = game(inn, maps={"world": area(row, entry="start")})
    assert blamed(content) == ["maps/world.json:nodes:secret:opens"] * sealed


def test_a_secret_stays_open_when_its_condition_stops_holding():
    inn = [{"clear": "lit"}, {"set": "lit", "once": True}]
    assert blamed(game(inn, {"not": "lit"}, nodes={"crack": {"kind": "secret", "opens": "lit"}})) == []


def test_only_the_first_node_behind_a_bar_is_reported_and_so_is_a_map_with_no_way_in():
    bar = encounter("slime", lock={"until": {"has": "cake"}, "says": "No."})
    maps = {
        "world": area(road(start={}, door=event("finale"), bar=bar, near={}, far={})),
        "moon": area(road(gate=EXIT)),
    }
    assert blamed(game(["uncle: Hm."], maps=maps)) == ["maps/world.json:nodes:near", "maps/moon.json:entry"]


def cave(torch, chest="ember", inn="cake", **added):
    nodes = road(mouth=EXIT, torch=event("torch"), chest={"kind": "treasure", "gives": {"give": chest}})
    steps = [{"give": ["key", inn]}, *added.pop("then", [])]
    doorway = {"cave": {"kind": "location", "to": "cave"}}
    return game(steps, nodes=doorway, maps={"cave": area(nodes)}, scenes={"torch": torch}, **added)


@pytest.mark.parametrize("needs", [FIRE, {"wearing": "ember"}])
def test_a_map_must_supply_the_attack_that_its_puzzle_needs(needs):
    torch = [{"jump": "leave", "if": {"not": needs}}, {"set": "lit"}]
    [trap] = find_traps(cave(torch, chest="cake", inn="ember"))
    assert (trap.file, trap.where) == ("scenes/torch.json", ("steps", 0))
    assert "which the map 'cave' does not supply" in trap.message
    assert blamed(cave(torch)) == []


def test_a_shop_does_not_supply_an_attack_by_selling_it_back():
    torch = [{"shop": "stall"}, {"set": "lit", "if": FIRE}]
    items, shops = {"ember": item("sorcery", element="fire", price=5)}, {"stall": {"name": "Stall", "stock": []}}
    [trap] = find_traps(cave(torch, chest="cake", inn="ember", items=items, shops=shops))
    assert "which the map 'cave' does not supply" in trap.message


def test_an_attack_that_only_earns_a_remark_is_not_needed():
    assert blamed(cave([{"say": "uncle: Warm!", "if": FIRE}, {"set": "lit"}], chest="cake")) == []


def test_a_puzzles_attack_must_not_be_lost_for_good_before_it_is_solved():
    torch = [{"set": "lit", "if": FIRE}]
    [trap] = find_traps(cave(torch, then=[{"take": "ember"}]))
    assert (trap.file, trap.where) == ("scenes/inn.json", ("steps", 1, "take"))
    assert "fire sorcery is lost for good" in trap.message
    assert blamed(cave(torch, then=[{"take": "ember", "if": "lit"}])) == []


def test_sss_check_fails_at_the_line_of_a_trap(tmp_path):
    files = sample()
    files["scenes/inn.json"]["steps"].insert(0, {"jump": "leave", "if": "sulking"})
    files["scenes/opening.json"]["steps"] += offer({"set": "sulking"})
    result = CliRunner().invoke(sss, ["check", str(write(tmp_path, files)), "--json"])
    [problem] = json.loads(result.stdout)["problems"]
    assert result.exit_code == 1
    assert "the ending can no longer be reached" in problem["message"]
    assert '"Yes"' in (tmp_path / problem["file"]).read_text().splitlines()[problem["line"]]


def test_the_shipped_game_has_no_trap_even_if_its_key_could_be_sold():
    content = load_catalog(SHIPPED_CONTENT).content
    assert blamed(content) == []
    items = content.items | {"cabin-key": replace(content.items["cabin-key"], price=1)}
    assert blamed(replace(content, items=items)) == []


def test_what_could_not_be_proved_is_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.studio.check.find_traps", partial(find_traps, seconds=0))
    assert CliRunner().invoke(sss, ["new", str(tmp_path / "game")]).exit_code == 0
    for command, outcome in ("check", "could not rule out softlocks"), ("publish", "Made publication 1"):
        result = CliRunner().invoke(sss, [command, str(tmp_path / "game")])
        assert result.exit_code == 0 and outcome in result.stdout and "No problems" not in result.stdout
        assert "warning: ending: the search for softlocks reached its limit before it could prove" in result.stderr


def test_every_part_of_the_content_language_has_a_meaning_in_the_search():
    assert CONDITIONS.keys() == set(script.Condition.__struct_fields__)
    assert ACTIONS.keys() == set(script.Actions.__struct_fields__)
