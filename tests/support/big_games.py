"""Games that are bigger than the shipped one, for the softlock search."""

from copy import deepcopy
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from tests.support.worlds import Json, area, encounter, enemy, event, item, road, world
from webapp.catalog.loading.loader import Loader
from webapp.folders import SHIPPED_CONTENT
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS
from webapp.game.content import Content

TUNE, SUSPECTS, EVENINGS, EXHIBITS = (3, 1, 4, 0, 5, 2, 1, 3), 5, 4, 16


@cache
def _catalog():
    return Loader(SHIPPED_CONTENT).draft().catalog


def shipped() -> dict[str, Json]:
    """The shipped game's files by folder."""
    game = {folder: {} for folder in ("characters", "enemies", "items", "maps", "perks", "scenes", "shops")}
    for file, source in _catalog().sources.items():
        if file.partition("/")[0] in game:
            game[file.partition("/")[0]][Path(file).stem] = deepcopy(source.data)
    return game | {"game": deepcopy(_catalog().sources["game.json"].data)}


def _patched(base: Json, patch: Json) -> Json:
    whole = base | {k: _patched(base.get(k, {}), v) if isinstance(v, dict) else v for k, v in patch.items()}
    return {key: value for key, value in whole.items() if value is not None and key != "extends"}


def loaded(game: dict[str, Json]) -> Content:
    def extended(files, data):
        return _patched(extended(files, files[data["extends"]]), data) if "extends" in data else data

    for kind in "enemies", "items":
        game[kind] = {name: extended(game[kind], data) for name, data in game[kind].items()}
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
    """The shipped game and four more maps with chests, gear, fights and talk, a maze, a whodunnit and a trial."""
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
    scenes["trial-door"].append({"set": "all-ended", "if": key})
    game["game"]["ending"] = "all-ended"
    if trapped:
        scenes["trial"] = [{"clear": "exhibit-5", "if": "two"}, *scenes["trial"]]
    return loaded(game)


def needing_snacks() -> Content:
    """The shipped game, with an ending that needs three of a snack that any fight can eat."""
    game = shipped()
    game["items"]["pork-pie"] |= {"stacks": True}
    game["maps"]["world"]["nodes"]["picnic"] = event("picnic", at=[0, 0], links=["crossroads"])
    game["scenes"]["picnic"] = [{"set": "fed", "if": {"flag": game["game"]["ending"], "has": {"pork-pie": 3}}}]
    game["game"]["ending"] = "fed"
    return loaded(game)


def repeated(times: int, *, in_order: bool = True) -> dict[str, Json]:
    """The shipped game several times on one World Map. Each has its own maps, scenes, enemies, gear, shops and flags.

    They open one after another, or all at once, and the ending needs them all.
    """
    game = shipped()
    nodes, endings = game["maps"]["world"]["nodes"], [game["game"]["ending"]]
    for suffix in (f"-copy{number}" for number in range(2, times + 1)):
        copy = _renamed(suffix)
        added = copy["maps"].pop("world")
        nodes |= added["nodes"]
        nodes[f"gate{suffix}"] = {"at": [0, 0], "links": ["crossroads", added["entry"]]}
        if in_order:
            nodes[f"gate{suffix}"] |= encounter("goblin", lock={"until": endings[-1], "says": "Not yet."})
        endings.append(endings[0] + suffix)
        for folder in "enemies", "items", "maps", "scenes", "shops":
            game[folder] |= {name + suffix: data for name, data in copy[folder].items()}
    nodes["finale"] = event("finale", at=[0, 0], links=["crossroads"])
    game["scenes"]["finale"] = [{"set": "all-ended", "if": endings}]
    game["game"]["ending"] = "all-ended"
    return game


def with_a_key_to_lose(times: int, *, in_order: bool = True) -> Content:
    """`repeated`, with a well that will take the last copy's Cabin Key."""
    game, suffix = repeated(times, in_order=in_order), f"-copy{times}"
    game["maps"]["world"]["nodes"]["well"] = event("wishing", at=[0, 0], links=[f"crossroads{suffix}"])
    wish = {"text": "Drop the key in", "steps": [{"take": f"cabin-key{suffix}"}]}
    game["scenes"]["wishing"] = [{"choices": [wish, "Keep it"], "if": {"has": f"cabin-key{suffix}"}}]
    return loaded(game)


def _renamed(suffix):
    game = shipped()
    for mention in sorted(_catalog().mentions, key=lambda mention: (-len(mention.where), mention.is_key)):
        folder, _, file = mention.file.removesuffix(".json").partition("/")
        if file not in game.get(folder, ()) or not mention.where or (mention.kind, mention.id) == ("map", "world"):
            continue
        *path, last = mention.where
        holder = reduce(getitem, path, game[folder][file])
        old = new = last if mention.is_key else holder[last]
        if mention.kind == "node" and mention.id.startswith("world/"):
            new = old + suffix
        elif mention.kind == "node":
            new = old.replace("/", f"{suffix}/")
        elif mention.kind in ("map", "scene", "enemy", "item", "shop", "flag", "counter") and old == mention.id:
            new = old + suffix
        if mention.is_key:
            holder[new] = holder.pop(old)
        else:
            holder[last] = new
    return game
