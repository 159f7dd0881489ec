"""Times the search for softlocks: `python -m tests.bench.softlocks`.

The larger game is the shipped one followed by four more maps, each with chests, gear, fights and small talk, and with
a maze, a whodunnit and a trial among them.
"""

import json
from statistics import median
from time import process_time
from typing import Any

from tests.support.worlds import Json, area, encounter, enemy, event, item, road, world
from webapp.folders import SHIPPED_CONTENT
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS
from webapp.game.content import Content
from webapp.studio.softlocks import find_traps

TUNE, SUSPECTS, EVENINGS, EXHIBITS = (3, 1, 4, 0, 5, 2, 1, 3), 5, 4, 16


def shipped() -> dict[str, Json]:
    folders = ("characters", "enemies", "items", "maps", "scenes", "shops")
    files = {folder: sorted((SHIPPED_CONTENT / folder).glob("*.json")) for folder in folders}
    game = {folder: {path.stem: json.loads(path.read_bytes()) for path in paths} for folder, paths in files.items()}
    return game | {"game": json.loads((SHIPPED_CONTENT / "game.json").read_bytes())}


def loaded(game: dict[str, Json]) -> Content:
    content = world(**game)
    del content.scenes["opening"]  # a tiny world's own
    return content


def menu(ways: dict[str, tuple[Json, list[Any]]]) -> list[Any]:
    """Choices that each come back to the menu."""
    choices = [{"text": name, "to": name, **keys} for name, (keys, _) in ways.items()]
    answers = (step for name, (_, steps) in ways.items() for step in ({"label": name}, *steps, {"jump": "menu"}))
    return [{"label": "menu"}, {"choices": [*choices, {"text": "Bye", "to": "leave"}]}, *answers]


def maze(scenes: Json) -> Json:
    """A grid with loops. Its stones sound as they are walked on, and a wrong one starts the tune again."""
    notes = [f"note-{index}" for index in range(len(TUNE))]
    nodes: Json = {}
    for x, y in ((x, y) for x in range(5) for y in range(5)):
        links = [f"m{x - 1}{y}"] * (x > 0) + [f"m{x}{y - 1}"] * (y > 0)
        nodes[f"m{x}{y}"] = {"at": [x, y], "links": links or ["gate"]}
    for stone, name in enumerate(("m11", "m13", "m31", "m33", "m22", "m04")):
        due = [index for index, wanted in enumerate(TUNE) if wanted == stone]
        steps: list[Any] = [{"jump": notes[i], "if": {"flag": notes[:i], "not": notes[i]}} for i in due]
        steps += [{"clear": notes}, {"jump": "leave"}]
        for i in due:
            steps += [
                {"label": notes[i]},
                {"set": notes[i]},
                {"set": "maze-solved", "if": notes[-1]},
                {"jump": "leave"},
            ]
        scenes[f"stone-{stone}"] = steps
        nodes[name] |= event(f"stone-{stone}", auto=True)
    return nodes


def whodunnit(scenes: Json) -> Json:
    """Each suspect can be asked once an evening, and a wrong accusation starts the evenings again."""
    asked, evenings = [f"asked-{who}" for who in range(SUSPECTS)], [f"evening-{n}" for n in range(EVENINGS)]
    for who in range(SUSPECTS):
        clues = (
            {"set": f"clue-{who}-{n}", "if": {"flag": evenings[n], "not": evenings[n + 1 :]}} for n in range(EVENINGS)
        )
        scenes[f"suspect-{who}"] = [{"jump": "end", "if": asked[who]}, *clues, {"set": asked[who]}]
    dusks = ({"set": evenings[n], "if": evenings[:n]} for n in reversed(range(EVENINGS)))
    scenes["bed"] = [*dusks, {"clear": asked}]
    proof = {who: {"if": [f"clue-{who}-{n}" for n in range(EVENINGS)]} for who in range(SUSPECTS)}
    proof[1] = {}  # one can be accused on no evidence
    verdicts = {who: {"clear": evenings} if who else {"set": "whodunnit-solved"} for who in range(SUSPECTS)}
    scenes["accuse"] = menu({f"name-{who}": (proof[who], [verdicts[who]]) for who in range(SUSPECTS)})
    names = [*(f"suspect-{who}" for who in range(SUSPECTS)), "bed", "accuse"]
    return {name: event(name, at=[0, 0], links=["gate"]) for name in names}


def trial(scenes: Json) -> Json:
    """Exhibits from all four maps are shown in any order, and three objections undo it all."""
    shown = [f"shown-{n}" for n in range(EXHIBITS)]
    ways: dict[str, tuple[Json, list[Any]]] = {
        flag: ({"if": {"flag": f"exhibit-{n}", "not": flag}}, [{"set": flag}]) for n, flag in enumerate(shown)
    }
    strikes = [{"clear": [*shown, "one", "two"], "if": "two"}, {"set": "two", "if": "one"}, {"set": "one"}]
    ways |= {"object": ({}, strikes), "rest": ({"if": shown}, [{"set": "trial-solved"}])}
    scenes["trial"] = menu(ways)
    return {"court": event("trial", at=[0, 0], links=["gate"])}


def larger(*, trapped: bool = False) -> Content:
    game = shipped()
    scenes, last, key = game["scenes"], "crossroads", game["game"]["ending"]
    for number, (name, puzzle) in enumerate(
        {"maze": maze, "whodunnit": whodunnit, "mine": None, "trial": trial}.items()
    ):
        row: Json = {"gate": {"kind": "exit", "to": "world"}}
        for n in range(4):
            thing, exhibit = f"{name}-{n}", f"exhibit-{number * 4 + n}"
            game["items"] |= {f"{thing}-{slot}": item(slot, price=9) for slot in ATTACKS}
            game["enemies"][thing] = enemy(drops={"item": f"{thing}-sword", "chance": 30})
            game["shops"]["haggle"]["stock"].append({"item": f"{thing}-shield", "if": {"defeated": thing}})
            talk = {
                f"q{q}": ({"once": True}, ["hero: Well?", {"say": "hero: Ah.", "if": {"not": key}}]) for q in range(3)
            }
            scenes[f"{thing}-talk"] = menu(talk | {"look": ({"once": True}, [{"set": exhibit}])})
            scenes[f"{thing}-fight"] = [{"say": "hero: Oh.", "once": True}, {"fight": thing}]
            row[f"path-{n}"], row[f"talk-{n}"] = {}, event(f"{thing}-talk")
            row[f"chest-{n}"] = {"kind": "treasure", "gives": {"give": [f"{thing}-shield", f"{thing}-sorcery"]}}
            row[f"fight-{n}"] = encounter(scene=f"{thing}-fight")
        game["items"][f"{name}-spell"] = item("sorcery", element=list(USUAL_ELEMENTS)[number])
        game["enemies"][f"{name}-3"] |= {"prizes": [f"{name}-3-{slot}" for slot in ATTACKS]}
        row["chest-0"]["gives"]["give"].append(f"{name}-spell")
        row["secret"] = {"kind": "secret", "opens": {"explored": name}}
        scenes[f"{name}-door"] = [{"jump": "leave", "if": {"not": {"element": list(USUAL_ELEMENTS)[number]}}}]
        row["fight-3"]["lock"] = {"until": {"done": f"{name}/door"}, "says": "Not yet."}
        row["fight-3"]["gives"] = {"set": f"{name}-won"}
        nodes = road(**row) | {"door": event(f"{name}-door", at=[0, 0], links=["path-2"])}
        game["maps"][name] = area(
            nodes | (puzzle(scenes) if puzzle else {}), random={"rate": 30, "enemies": f"{name}-0"}
        )
        lock = {"until": key, "says": "Not yet."}
        game["maps"]["world"]["nodes"][name] = {
            "kind": "location",
            "at": [0, 0],
            "links": last,
            "to": name,
            "lock": lock,
        }
        last, key = name, [f"{name}-won", *([f"{name}-solved"] if puzzle else [])]
    scenes["trial-door"].append({"set": "the-end", "if": key})
    game["game"]["ending"] = "the-end"
    if trapped:
        scenes["trial"] = [{"clear": "exhibit-5", "if": "two"}, *scenes["trial"]]
    return loaded(game)


if __name__ == "__main__":
    games = {"shipped": loaded(shipped()), "larger": larger(), "larger, with a trap": larger(trapped=True)}
    for title, content in games.items():
        times = []
        for _ in range(3):
            began, traps = process_time(), find_traps(content)
            times.append(process_time() - began)
        nodes = sum(len(each.nodes) for each in content.maps.values())
        size = f"{len(content.maps)} maps, {nodes} nodes, {len(content.scenes)} scenes"
        print(f"{title}: {size}; {len(traps)} traps in {median(times):.2f} s")
