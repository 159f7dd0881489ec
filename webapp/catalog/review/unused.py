"""Finds what no player can ever meet."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

from webapp.catalog.default_assets import belongs_to_interface
from webapp.catalog.loading.id_index import USUAL_MOODS
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding
from webapp.catalog.review.loops import written_at
from webapp.catalog.review.tavern import unused_pieces
from webapp.game.story import script
from webapp.game.story.script import NEXT, Scene
from webapp.game.story.speech import HERO

# How each kind of thing gets into the game.
USES = {
    "backdrop": 'make it the "backdrop" of a scenery file',
    "character": "give it a line in a scene",
    "enemy": 'put it in a node\'s "fights", a map\'s "random" or a scene\'s "fight"',
    "font": 'make it the "font" of the theme in game.json',
    "gear": 'make it an item\'s "art"',
    "item": 'put it in a shop\'s "stock", an enemy\'s "drops" or a "give"',
    "map": 'lead a node to it with "to"',
    "perk": 'list it in the "perks" of a level in game.json',
    "picture": 'show it with a scene\'s "picture"',
    "puppet": 'make it the "art" of a character or an enemy',
    "scene": 'make it a node\'s "scene", or "call" it',
    "sheet": 'list it in the "sheets" of a scenery file',
    "shop": 'open it with a scene\'s "shop"',
    "sound": 'play it with a scene\'s "sound", or list it in an enemy\'s "sounds"',
    "stage": 'make it the "stage" of a map or a scene',
    "tune": 'make it the "tune" of a map or a scene',
}


def unused_things(catalog: Catalog) -> Iterator[Finding]:
    users: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for mention in catalog.mentions:
        idle = mention.kind == "flag" and "clear" in mention.where[-2:]
        if not (mention.defines or idle):
            users[mention.kind, mention.id].add(mention.file)
            if mention.where[-1:] == ("travel",):
                users["map", mention.id.partition("/")[0]].add(mention.file)
            if mention.kind == "prop":  # a picture is its own sheet, even where the map has yet to list it
                users["sheet", mention.id].add(mention.file)
    for puppet, pictures in catalog.mood_pictures.items():
        for mood in (mood for mood in pictures if mood in USUAL_MOODS or ("face", mood) in users):
            users["puppet", pictures[mood]].add(catalog.source_of("puppet", puppet).file)

    yield from unused_pieces(catalog)
    for mention in (mention for mention in catalog.mentions if mention.defines):
        kind, name, file = mention.kind, mention.id, mention.file
        if belongs_to_interface(kind, name) or (kind, name) == ("character", HERO):
            continue
        if kind in USES and users.get((kind, name), set()) <= {file}:
            yield file, (), f"the {kind} {name!r} is unused; {USES[kind]}, or run `sss tidy`"
        elif kind == "status" and (kind, name) not in users:
            yield file, mention.where, f'the status {name!r} is unused; have an effect "inflict" it, or remove it'
        elif kind == "scenery" and name not in catalog.content.maps:
            yield file, (), f"this scenery is unused, since there is no maps/{name}.json; give the two one name"
        elif kind in ("flag", "counter") and (kind, name) not in users:
            guesses = get_close_matches(name, [word for other, word in users if other == kind], n=1, cutoff=0.85)
            advice = f"did you mean {guesses[0]!r}?" if guesses else 'test it with an "if", or remove it'
            yield file, mention.where, f"the {kind} {name!r} is set but never tested; {advice}"


def dead_steps(catalog: Catalog) -> Iterator[Finding]:
    named = {(m.file, m.id) for m in catalog.mentions if m.kind == "label" and not m.defines}
    for name, scene in catalog.content.scenes.items():
        reached = _reachable(scene)
        branches = {step.to for step in scene.steps if isinstance(step, script.HiddenJump)}
        written = (i for i, step in enumerate(scene.steps) if step.mark)
        for before, index in pairwise([0, *written]):
            step = scene.steps[index]
            file, where = written_at(catalog, name, index)
            if index not in reached and before in reached:
                yield (
                    file,
                    where,
                    'this step can never be reached; lead a "jump" or a choice to a label here, or remove it',
                )
            elif (
                index in reached
                and isinstance(step, script.Label)
                and step.name not in branches
                and (file, step.name) not in named
            ):
                yield file, (*where, "label"), f'{step.name!r} is unused; lead a "jump" or a choice to it, or remove it'


def _reachable(scene: Scene) -> set[int]:
    reached, frontier = {0}, [0]
    while frontier:
        if (index := frontier.pop()) < len(scene.steps):
            onward = (scene.destination(index, label) for label in _next_labels(scene.steps[index]))
            fresh = {target for target in onward if target is not None} - reached
            reached |= fresh
            frontier += fresh
    return reached


def _next_labels(step: script.Step) -> list[str]:
    return [way.to for _, way in step.ways()] + [NEXT] * step.can_fall_through()
