"""A model player of one run, who fights by the view and chooses by what each choice says that it gives."""

from collections.abc import Callable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Choose, Command, Continue, Enter, Go, Pick, UseTrick, Walk
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.engine import apply
from webapp.game.state import Campfire, Chest, Draft, Fight, Pedlar, Reading, State, WildsRun
from webapp.game.turn import Situation
from webapp.game.views.fight import fight_view
from webapp.game.views.scene import scene_view
from webapp.game.views.types import FightView
from webapp.game.vocabulary import Role
from webapp.game.wilds.run_hero import hearts_of, run_fighter
from webapp.studio.balance.payoffs import Decision
from webapp.studio.balance.view_players import Learner, glancer
from webapp.studio.wilds_balance.prospects import prospects

UNSEEN_RELIC = 6  # hearts of prospects
DECISIVE = 1000  # a liking or a ban that outweighs all else
LINES_AHEAD = 20
HURT, WELL_OFF = 0.6, 30  # a share of hearts, and coins
# How much a stop appeals to a hero who is well, and to one who is hurt.
APPEAL: dict[Role | None, tuple[int, int]] = {
    "elite": (4, -4), "fight": (1, -2), "campfire": (2, 5), "event": (2, 2), "chest": (1, 1),
}  # fmt: skip


class Style(Struct, frozen=True):
    """How a model plays."""

    learns: bool = True  # it is the learner, or else the glancer
    drafts_at_random: bool = False
    favours: str | None = None  # a family of relics
    refuses: str | None = None  # a relic


class RunPlayer:
    def __init__(self, content: Content, style: Style, seed: int) -> None:
        self._content, self._style, self._dice = content, style, Random(seed)
        self._fighter: Callable[[FightView], Decision] | None = None

    def next_command(self, state: State, run: WildsRun) -> Command:
        now, activity = Situation(self._content, state), state.activity
        if isinstance(activity, Fight):
            return self._fight(fight_view(now, activity))
        self._fighter = None
        match activity:
            case None:
                return Walk(self._best_way(now, run, state.node)[1]) if now.node.links else Enter()
            case Chest(tries=tries, unmasked=unmasked):
                return Go("left") if unmasked else Pick("sword" if tries else "sorcery")
            case Draft(relics) if self._style.drafts_at_random:
                return Choose(self._dice.randrange(len(relics)))
            case Draft(relics):
                return self._best(state, [Continue(), *map(Choose, range(len(relics)))])
            case Pedlar(relics):
                return self._shop(state, len(relics))
            case Campfire():
                return self._best(state, [*map(Choose, range(1 + len(ATTACKS)))])
            case Reading():
                return self._best(state, _answers(now))
            case _:
                return Continue()

    def _fight(self, view: FightView) -> Command:
        self._fighter = self._fighter or (Learner() if self._style.learns else glancer)
        decision = self._fighter(view)
        return UseTrick(decision.trick) if decision.trick else Pick(self._dice.choices(ATTACKS, decision.picks)[0])

    def _best_way(self, now: Situation, run: WildsRun, start: str) -> tuple[int, str]:
        """The appeal of the best road from this node to the end of the map, and its first step."""
        hurt = hearts_of(self._content, run) < HURT * run_fighter(self._content, run).health

        def appeal(name: str) -> int:
            role = now.map.nodes[name].role
            own = 4 * (run.coins >= WELL_OFF) if role == "pedlar" else APPEAL.get(role, (0, 0))[hurt]
            return own + self._best_way(now, run, name)[0]

        return max(((appeal(name), name) for name in now.map.nodes[start].links), default=(0, start))

    def _shop(self, state: State, relics: int) -> Command:
        wares = [*map(Choose, range(relics + 1))]
        best = self._best(state, [Continue(), *wares])
        if self._style.drafts_at_random and best in wares[:-1]:
            return self._dice.choice([ware for ware in wares[:-1] if apply(self._content, state, ware)[0] is not state])
        return best

    def _best(self, state: State, commands: list[Command]) -> Command:
        """Returns the first command with the best prospects. It tries each with other dice, so no roll is foreseen."""
        if len(commands) == 1:
            return commands[0]
        imagined = replace(state, dice=Dice(self._dice.getrandbits(32)))
        return max(commands, key=lambda command: self._prospects_after(imagined, command))

    def _prospects_after(self, before: State, command: Command) -> float:
        content, style = self._content, self._style
        state = apply(content, before, command)[0]
        if state is before or not state.run:
            return float("-inf")
        for _ in range(LINES_AHEAD):
            if state.fight or not state.stack or isinstance(state.activity, Draft | Pedlar):
                break
            answers = _answers(Situation(content, state)) if isinstance(state.activity, Reading) else [Continue()]
            state = apply(content, state, answers[0])[0]
        assert state.run
        held = state.run.relics
        liking = sum(content.relics[relic].family == style.favours for relic in held) - held.count(style.refuses)
        return prospects(content, state.run) + DECISIVE * liking + UNSEEN_RELIC * isinstance(state.activity, Draft)


def _answers(now: Situation) -> list[Command]:
    scene = scene_view(now)
    answers: list[Command] = [*map(Choose, range(len(scene.choices))), *map(Go, scene.arrows)]
    return answers or ([*map(Pick, ATTACKS)] if scene.moves else [Continue()])
