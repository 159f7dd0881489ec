"""Which of a scene's buttons the bot presses."""

from collections import Counter
from random import Random

from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Choose, Command, Continue, Go, Pick
from webapp.game.state import Reading
from webapp.game.story import prompts
from webapp.game.story.script import Do, Prompt
from webapp.game.turn import Situation

Option = tuple[str, int, str]  # a scene, a step and a button
Dials = tuple[int, ...]  # the values of the counters that a scene changes

EXIT_PENALTY = 2.5  # an option that has ended a scene waits until the others have had this many more turns
HIGHEST_DIAL = 30  # higher values count as this one, or a counter that only rises would be news for ever
RIDDLE_TURNS = 10  # an attack that was a riddle's right answer gets this many turns for each of a wrong one's


class ChoicePicker:
    """Picks the option taken least so far, which in time covers every branch of a scene.

    In a scene that changes counters, such as a combination lock, it first tries each option at each of their values.
    """

    def __init__(self, dice: Random) -> None:
        self._dice = dice
        self._taken: Counter[Option] = Counter()
        self._tried_at: set[tuple[Dials, Option]] = set()
        self._ways_out: set[Option] = set()
        self._right_so_far: set[Option] = set()
        # These three are about the present visit.
        self._offered: set[Option] = set()
        self._last: Option | None = None
        self._learned = False

    @property
    def had_a_choice(self) -> bool:
        return bool(self._offered)

    @property
    def wants_more(self) -> bool:
        """Whether this visit tried something new and still left something untried."""
        return self._learned and not all(self._taken[option] for option in self._offered)

    def answer(self, now: Situation, reading: Reading, prompt: Prompt) -> Command:
        buttons: dict[str, Command] = {attack: Pick(attack) for attack in ATTACKS if prompt.attacks}
        buttons |= {direction: Go(direction) for direction in prompts.open_arrows(now, prompt)}
        buttons |= {
            f"{way.text}>{way.to}": Choose(i) for i, way in enumerate(prompts.open_choices(now, reading, prompt))
        }
        if len(buttons) < 2:
            return next(iter(buttons.values()), Continue())

        if prompt.attacks and self._last and _is_earlier_attack(self._last, reading):
            self._right_so_far.add(self._last)
        options = [(reading.scene, reading.index, name) for name in buttons]
        self._dice.shuffle(options)
        dials = _dials(now, reading)
        untried = [each for each in options if (dials, each) not in self._tried_at and each not in self._ways_out]
        option = min(untried if dials and untried else options, key=self._staleness)
        self._tried_at.add((dials, option))
        self._offered.update(options)
        self._learned |= not self._taken[option]
        self._taken[option] += 1
        self._last = option
        return buttons[option[-1]]

    def end_visit(self, *, by_choice: bool) -> None:
        if by_choice and self._last:
            self._ways_out.add(self._last)
        self._offered, self._last, self._learned = set(), None, False

    def _staleness(self, option: Option) -> float:
        turns = self._taken[option] / (RIDDLE_TURNS if option in self._right_so_far else 1)
        return turns + EXIT_PENALTY * (option in self._ways_out)


def _dials(now: Situation, reading: Reading) -> Dials:
    steps = now.content.scenes[reading.scene].steps
    names = [name for step in steps if isinstance(step, Do) for name in step.actions.count]
    return tuple(min(now.state.counters.get(name, 0), HIGHEST_DIAL) for name in names)


def _is_earlier_attack(option: Option, reading: Reading) -> bool:
    """Whether the option was an attack earlier in this scene. In a riddle, that means it was right."""
    scene, step, button = option
    return button in ATTACKS and scene == reading.scene and step < reading.index
