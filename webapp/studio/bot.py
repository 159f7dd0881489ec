"""A bot that plays without a screen. It reads the content as a guide, and acts only through commands."""

from collections import Counter
from random import Random
from typing import assert_never

from webapp.game.commands import Choose, Command, Continue, EndRun, Pick, Sign, Walk
from webapp.game.content import Content
from webapp.game.state import (
    BossBeaten,
    Campfire,
    Chest,
    Defeat,
    Draft,
    Fight,
    Gate,
    Homecoming,
    LevelUp,
    Loot,
    Pedlar,
    Prize,
    Reading,
    Shopping,
    State,
    Victory,
    Visit,
)
from webapp.game.story import prompts
from webapp.game.story.script import Prompt
from webapp.game.turn import Situation
from webapp.studio.autoplay import gear_routes, shopping
from webapp.studio.autoplay.choices import ChoicePicker
from webapp.studio.autoplay.fighting import FightPicker
from webapp.studio.autoplay.progress import Progress
from webapp.studio.autoplay.routing import Destination, Router
from webapp.studio.balance.strategies import PLAYERS

MOST_DEFEATS = 150  # fights lost on one node before the bot looks elsewhere
MOST_IDLE_COMMANDS = 5000  # within one scene, without progress


class StuckError(Exception):
    """The bot can find no way on, and says why."""


class Bot:
    """Chooses each command of one game, given every state in order. The same seed gives the same commands."""

    def __init__(self, content: Content, player: str, seed: int, *, rehearsing: bool = False) -> None:
        """When `rehearsing` the story, it makes no trip for gear, and explores before it walks a tune that it knows."""
        self._content, self._dice = content, Random(seed)
        self._progress, self._router = Progress(content), Router(content, rehearsing=rehearsing)
        self._choices, self._fights = ChoicePicker(self._dice), FightPicker(PLAYERS[player], self._dice)
        self._destination: Destination | None = None
        # These two are filled only when nothing new is left to try.
        self._shopping_list: dict[str, int] = {}
        self._surplus: dict[str, int] = {}
        self._visiting: str | None = None
        self._defeats: Counter[str] = Counter()
        self._idle_commands = 0
        self._defeated = False

    def next_command(self, state: State) -> Command:
        """Returns the next command, or raises `StuckError`."""
        now = Situation(self._content, state)
        if self._progress.advanced(state):
            self._router.note_progress()
            self._idle_commands = 0
        if state.stack and isinstance(state.stack[0], Visit):
            self._visiting = state.here
        if perk := shopping.choose_perk(now):
            return perk
        match activity := state.activity:
            case None:
                return EndRun() if state.run else self._travel(now)
            case Reading() as reading:
                return self._read(now, reading)
            case Fight() as fight:
                return self._fights.answer(now, fight)
            case Chest(tries=tries):
                return Pick("sword" if tries else "sorcery")
            case Gate() | Draft() | Campfire() | Pedlar() | BossBeaten():
                return Continue()
            case Prize(items):
                shuffled = self._dice.sample(range(len(items)), len(items))
                return Choose(max(shuffled, key=lambda index: shopping.gain(now, items[index])))
            case Shopping(shop):
                purchase = shopping.purchase(now, shop, self._shopping_list)
                return purchase.command if purchase else shopping.sale(now, shop, self._surplus) or Continue()
            case Defeat(ending):
                self._defeated |= ending != "escaped"
                return Continue()
            case Visit() | Victory() | Loot() | LevelUp() | Homecoming():
                return Continue()
            case _:
                assert_never(activity)

    def _read(self, now: Situation, reading: Reading) -> Command:
        self._idle_commands += 1
        if self._idle_commands > MOST_IDLE_COMMANDS:
            raise StuckError(f"nothing leads out of the scene {reading.scene!r}")
        prompt = prompts.awaited(now, reading)
        if not isinstance(prompt, Prompt):
            return Sign(self._content.game.hero.name)
        return self._choices.answer(now, reading, prompt)

    def _travel(self, now: Situation) -> Command:
        self._record_last_visit(now)
        self._destination = destination = self._router.choose(now)
        if destination is None:
            raise StuckError(self._why_stuck(now))
        wanted = self._progress.shopping_list(now.state.hero) if destination.stale else {}
        self._surplus = shopping.surplus(now) if destination.stale else {}
        self._shopping_list = {item: count for item, count in wanted.items() if item not in self._surplus}
        hard = destination.place in self._router.bosses or self._defeats[destination.place] > 0
        towards = destination.step.node if isinstance(destination.step, Walk) else now.state.node
        if change := shopping.dress(now, gear_routes.costume_for(now, towards, destination.costume), hungry=hard):
            return change
        if destination.place == now.state.here:
            self._visiting = destination.place
        return destination.step

    def _record_last_visit(self, now: Situation) -> None:
        """Tells the router how the last visit went, now that the hero is back on a map."""
        destination, key = self._destination, self._visiting
        if destination and destination.place == now.state.here and now.node.kind == "path":
            key, self._defeated = destination.place, False  # a lost random fight is no reason to come back
        if key:
            costume = destination.costume if destination and destination.place == key else ()
            self._defeats[key] += self._defeated
            if self._choices.had_a_choice:
                self._router.note_puzzle(key)
            rematch = self._defeated and self._defeats[key] < MOST_DEFEATS
            if rematch or self._choices.wants_more:
                self._router.reopen(key, costume)
            else:
                self._router.note_try(now, key, costume)
        self._choices.end_visit(by_choice=not self._defeated)
        self._visiting, self._defeated, self._idle_commands = None, False, 0

    def _why_stuck(self, now: Situation) -> str:
        content, state = self._content, now.state
        reasons = [f"nothing in reach sets the flag {content.game.ending!r}"]
        reasons += [f"lost {n} fights at {key}" for key, n in self._defeats.items() if n >= MOST_DEFEATS]
        for key in sorted(state.visited - state.done):
            map_id, node_id = key.split("/")
            node = content.maps[map_id].nodes[node_id]
            if node.lock or node.scene:
                reasons.append(f"{key} stays {'locked' if node.lock else 'undone'}")
        return "; ".join(reasons)
