"""A player that needs no screen. It reads the content as a guide, and acts only through commands."""

from collections import Counter
from random import Random
from typing import assert_never

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.fights import rules_of
from webapp.game.combat.rules import Hint
from webapp.game.commands import Choose, Command, Continue, Equip, GoHome, Pick, RunAway, Sign
from webapp.game.content import Content
from webapp.game.state import (
    Chest,
    Defeat,
    Fight,
    Homecoming,
    LevelUp,
    Loot,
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
from webapp.game.views.fight import fight_view
from webapp.studio.autoplay import shopping
from webapp.studio.autoplay.choices import ChoicePicker
from webapp.studio.autoplay.progress import Progress
from webapp.studio.autoplay.routing import Destination, Router
from webapp.studio.balance.fight_model import MOST_ROUNDS, FightModel
from webapp.studio.balance.strategies import PLAYERS

MOST_SETBACKS = 150  # fights lost on one node before the bot looks elsewhere
MOST_VAIN_COMMANDS = 5000  # within one scene, without progress


class StuckError(Exception):
    """The bot can find no way on, and says why."""


class Bot:
    """Show it every state of one game in order. The same seed and states give the same commands."""

    def __init__(self, content: Content, player: str, seed: int) -> None:
        self._content, self._player, self._dice = content, PLAYERS[player], Random(seed)
        self._progress, self._errands = Progress(content), Router(content)
        self._curiosity = ChoicePicker(self._dice)
        self._errand: Destination | None = None
        self._visiting: str | None = None
        self._setbacks: Counter[str] = Counter()
        self._vain_commands = 0
        self._beaten_back = False

    def next_command(self, state: State) -> Command:
        """Raises `StuckError`."""
        now = Situation(self._content, state)
        if self._progress.advanced(state):
            self._errands.note_progress()
            self._vain_commands = 0
        if state.stack and isinstance(state.stack[0], Visit):
            self._visiting = state.here
        match activity := state.activity:
            case None:
                return GoHome() if state.run else self._travel(now)
            case Reading() as reading:
                return self._read(now, reading)
            case Fight() as fight:
                return self._fight(now, fight)
            case Chest(tries=tries):
                return Pick("sword" if tries else "sorcery")
            case Prize(items):
                shuffled = self._dice.sample(range(len(items)), len(items))
                return Choose(max(shuffled, key=lambda index: shopping.gain(now, items[index])))
            case Shopping(shop):
                needed = self._progress.needed if self._errand and self._errand.stale else ()
                item = shopping.purchase(now, shop, needed)
                return shopping.order(now, shop, item) if item else Continue()
            case Defeat(ending):
                self._beaten_back |= ending != "escaped"
                return Continue()
            case Visit() | Victory() | Loot() | LevelUp() | Homecoming():
                return Continue()
            case _:
                assert_never(activity)

    def _fight(self, now: Situation, fight: Fight) -> Command:
        if fight.round > MOST_ROUNDS:
            return RunAway()
        rules, shown = rules_of(now, fight), fight_view(now, fight)
        model, hint = FightModel(rules.hero, rules.enemy, rules.tuning), Hint(shown.tell, shown.ruled_out, shown.barred)
        odds = self._player(model, fight.position, hint, now.state.habits.streak_pick(rules.tuning))
        return Pick(self._dice.choices(ATTACKS, odds)[0])

    def _read(self, now: Situation, reading: Reading) -> Command:
        self._vain_commands += 1
        if self._vain_commands > MOST_VAIN_COMMANDS:
            raise StuckError(f"nothing leads out of the scene {reading.scene!r}")
        prompt = prompts.awaited(now, reading)
        if not isinstance(prompt, Prompt):
            return Sign(self._content.game.hero.name)
        return self._curiosity.answer(now, reading, prompt)

    def _travel(self, now: Situation) -> Command:
        self._look_back(now)
        self._errand = errand = self._errands.choose(now)
        if errand is None:
            raise StuckError(self._obstacle(now))
        for slot, item in shopping.outfit(now, errand.costume).items():
            if now.state.hero.worn.get(slot) != item:
                return Equip(item)
        if errand.place == now.state.here:
            self._visiting = errand.place
        return errand.step

    def _look_back(self, now: Situation) -> None:
        """Notes how the last errand went, now that the hero is back on a map."""
        errand, key = self._errand, self._visiting
        if errand and errand.place == now.state.here and now.node.kind == "path":
            key, self._beaten_back = errand.place, False  # a lost random fight is no reason to come back
        if key:
            costume = errand.costume if errand and errand.place == key else ()
            self._setbacks[key] += self._beaten_back
            if self._curiosity.had_a_choice:
                self._errands.note_puzzle(key)
            rematch = self._beaten_back and self._setbacks[key] < MOST_SETBACKS
            if rematch or self._curiosity.wants_more:
                self._errands.reopen(key, costume)
            else:
                self._errands.note_try(now, key, costume)
        self._curiosity.end_visit(by_choice=not self._beaten_back)
        self._visiting, self._beaten_back, self._vain_commands = None, False, 0

    def _obstacle(self, now: Situation) -> str:
        content, state = self._content, now.state
        reasons = [f"nothing in reach sets the flag {content.game.ending!r}"]
        reasons += [f"lost {n} fights at {key}" for key, n in self._setbacks.items() if n >= MOST_SETBACKS]
        for key in sorted(state.visited - state.done):
            map_id, node_id = key.split("/")
            node = content.maps[map_id].nodes[node_id]
            if node.lock or node.scene:
                reasons.append(f"{key} stays {'locked' if node.lock else 'undone'}")
        return "; ".join(reasons)
