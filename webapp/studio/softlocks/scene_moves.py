"""The moves of a scene. They model `game/story/scenes.py`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from webapp.game.combat.attacks import ATTACKS
from webapp.game.state import Reading
from webapp.game.story import script
from webapp.game.story.prompts import choice_key, step_key
from webapp.game.story.script import LEAVE, Prompt, Step
from webapp.studio.softlocks import item_moves
from webapp.studio.softlocks.facts import NO_CHANGE, Changes, States, gain
from webapp.studio.softlocks.script_logic import ask, carry_out
from webapp.studio.softlocks.story_graph import MoveOrigin, Point, StoryGraph


def _is_inert(step: Step) -> bool:
    """Whether a step can neither change a fact nor lead elsewhere."""
    return isinstance(step, script.StagingStep | script.Label | script.Letter) or (
        isinstance(step, Prompt) and not step.ways()
    )


@dataclass(frozen=True, eq=False)
class SceneAtPlace:
    """One scene as played at one place."""

    story: StoryGraph
    place: str
    scene: str
    finished: Point
    left: Point
    travelled: Callable[[str], Point]  # the point that follows a step that sends the hero to this place
    callers: tuple["SceneAtPlace", ...] = ()
    in_fight: bool = False

    def at(self, index: int = 0) -> Point:
        steps = self.story.content.scenes[self.scene].steps
        due = next((i for i in range(index, len(steps)) if not _is_inert(steps[i])), None)
        return self.finished if due is None else self.story.point((self, due), lambda point: self._step(point, due))

    def _label(self, label: str, index: int) -> Point:
        found = self.story.content.scenes[self.scene].destination(index, label)
        return self.left if found is None else self.at(found)

    def _once(self, once: bool, key: str) -> tuple[States, Changes]:
        """Returns the states in which a once-only step or choice is unused, and the change that uses it."""
        facts = self.story.facts
        return (~facts.holds("spent", key), gain("spent", key)) if once else (facts.always, NO_CHANGE)

    def _step(self, point: Point, index: int) -> None:
        story, scene = self.story, self.story.content.scenes[self.scene]
        step = scene.steps[index]
        origin = MoveOrigin(self.place, f"scenes/{self.scene}.json", scene.paths[index])
        unspent, spend = self._once(step.once, step_key(self.scene, step))
        due = ask(story, step.when, origin)
        if (skipped := due.no | ~unspent).satisfiable():
            story.move(point, origin, skipped, to=self.at(index + 1))
            point = story.move(point, origin, due.yes & unspent)
        self._perform(point, origin, index, spend)

    def _perform(self, point: Point, origin: MoveOrigin, index: int, spend: Changes) -> None:
        story = self.story
        match step := story.content.scenes[self.scene].steps[index]:
            case Prompt():
                self._offer(point, origin, step, index, spend)
            case script.Travel() | script.StartFight() if self.in_fight:
                story.move(point, origin, to=self.at(index + 1))
            case script.Travel():
                story.move(point, origin, changes=spend, to=self.travelled(step.place))
            case script.Jump():
                story.move(point, origin, changes=spend, to=self._label(step.to, index))
            case script.Call():
                story.move(point, origin, changes=spend, to=self._call(step.scene, index).at())
            case script.Do():
                point = carry_out(story, point, origin, step.actions)
                if step.actions.is_gift:
                    item_moves.open_bag(story, point, origin)
                story.move(point, origin, changes=spend, to=self.at(index + 1))
            case script.OpenShop():
                item_moves.shop(story, point, origin, step.shop)
                story.move(point, origin, changes=spend, to=self.at(index + 1))
            case script.StartFight():
                lost = self._label(step.lost or LEAVE, index)
                clear = item_moves.fight(story, point, origin, step.enemy, lost, self._interlude)
                story.move(clear, origin, changes=spend, to=self.at(index + 1))
            case script.StagingStep() | script.Label() | script.Letter():
                pass  # `at` skips them
            case _:
                assert_never(step)

    def _interlude(self, scene: str, finished: Point) -> Point:
        return replace(self, scene=scene, finished=finished, callers=(), in_fight=True).at()

    def _call(self, scene: str, index: int) -> "SceneAtPlace":
        """Returns the called scene. One that calls itself is taken to start again."""
        callers = (*self.callers, self)
        running = next((caller for caller in callers if caller.scene == scene), None)
        return running or replace(self, scene=scene, finished=self.at(index + 1), callers=callers)

    def _offer(self, point: Point, origin: MoveOrigin, prompt: Prompt, index: int, spend: Changes) -> None:
        story = self.story
        ways = [(origin.within("arrows", side).called(f"go {side}"), way) for side, way in prompt.arrows.items()]
        ways += [(origin.within("choices", i).called(f'choose "{w.text}"'), w) for i, w in enumerate(prompt.choices)]
        if attacks := prompt.attacks:
            ways += [(origin.within("attacks", a).called(f"try {a}"), script.Way(attacks[a])) for a in ATTACKS]

        no_buttons = story.facts.always
        for pressed, way in ways:
            unspent, spend_way = self._once(way.once, choice_key(Reading(self.scene), way))
            offered = ask(story, way.when, pressed)
            story.move(point, pressed, offered.yes & unspent, spend | spend_way, self._label(way.to, index))
            no_buttons &= offered.no | ~unspent
        story.move(point, origin, no_buttons, spend if prompt.shows_something else NO_CHANGE, self.at(index + 1))
