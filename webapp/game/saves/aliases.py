"""Replaces the renamed ids in a save with their new names."""

import re
from dataclasses import dataclass
from typing import assert_never

from webapp.game.content import Content
from webapp.game.ids import IdKind, map_ids
from webapp.game.state import State
from webapp.game.story import staging
from webapp.game.story.script import Curtain, Scene
from webapp.game.story.speech import ID_KINDS, NUMBERED_ID
from webapp.game.world.maps import place

# A step's fingerprint is taken of its ids too, so a rename leaves aliases of this kind for the steps that it changed.
STEP = "step"
_SCENE_KEY = re.compile(r"([^#>]*)([#>]?)(.*)", re.DOTALL)


def fingerprint_in(mark: str) -> str:
    """Strips a step's mark of a gift's amounts and of the number that tells identical steps apart."""
    return re.split(r"\W", mark)[0]


def fingerprints(scene: Scene) -> list[str]:
    """Every fingerprint by which a save may refer to a part of this scene."""
    curtains = (staging.fingerprint(step) for step in scene.steps if isinstance(step, Curtain))
    return [*(fingerprint_in(step.mark) for step in scene.steps), *curtains]


def follow_aliases(content: Content, state: State) -> State:
    """Returns the state with today's ids. Doing so twice makes no difference."""
    if not content.aliases:
        return state
    state = map_ids(state, _Renamer(content).rename)
    state.hero.items = list(dict.fromkeys(state.hero.items))  # two items may have become one
    return state


@dataclass
class _Renamer:
    content: Content

    def rename(self, kind: IdKind, old: str, scope: str = "") -> str:
        match kind:
            case "item" | "gear" | "enemy" | "flag" | "counter" | "shop" | "scene" | "stage" | "tune" | "map" | "perk":
                return self._alias(kind, old)
            case "kit" | "relic" | "rosette" | "picture" | "element" | "status":
                return self._alias(kind, old)
            case "actor":  # where a character and an enemy share an id, the actor is the character
                name = self._alias("character", old)
                return name if name in self.content.characters else self._alias("enemy", name)
            case "place":  # a node's alias is kept under its map's present id
                map_id, _, node = old.partition("/")
                return self._alias("node", place(self._alias("map", map_id), node))
            case "node":
                return self.rename("place", place(scope, old)).partition("/")[2]
            case "world-node":
                return self.rename("node", old, self.content.game.world)
            case "mark":
                return self._mark(self._alias("scene", scope), old)
            case "reached":
                head, sign, rest = _SCENE_KEY.split(old)[1:4]
                if "/" in head:
                    return self.rename("place", old)
                return (
                    self._alias("scene", head)
                    + sign
                    + (self.rename("mark", rest, head) if sign == "#" else self._in_text(rest))
                )
            case _:
                assert_never(kind)

    def _alias(self, kind: str, old: str) -> str:
        return self.content.aliases.get(kind, {}).get(old, old)

    def _in_text(self, words: str) -> str:
        """Renames the ids in the values of a choice's text, which is part of its key."""
        return NUMBERED_ID.sub(lambda at: f"{{{at[1]}:{self._alias(ID_KINDS[at[1]], at[2])}{at[0][-1]}", words)

    def _mark(self, scene_id: str, old: str) -> str:
        """Renames a step's mark, unless some step of the scene has the old mark again."""
        was, scene = fingerprint_in(old), self.content.scenes.get(scene_id)
        now = self._alias(STEP, was)
        return old if now == was or (scene and was in fingerprints(scene)) else now + old.removeprefix(was)
