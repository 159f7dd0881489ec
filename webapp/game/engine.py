"""The game as a pure function: `apply(content, state, command) -> (state, events)`."""

from typing import assert_never

from msgspec import msgpack

from webapp.game import commands
from webapp.game.combat import fights
from webapp.game.commands import Command
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.events import Event, Refused
from webapp.game.flow import settle
from webapp.game.items import gear, kettle, perks, shops, smith
from webapp.game.rosettes.awards import award_after_command, carry_rosettes
from webapp.game.state import Campfire, Chest, Draft, Fight, Hero, Overlay, Pedlar, Prize, State
from webapp.game.state_copy import working_copy
from webapp.game.story import scenes
from webapp.game.turn import RefusalError, Turn, require
from webapp.game.views.filling import filled_events
from webapp.game.wilds import gate, stops
from webapp.game.world import chests, travel, walks

_decode = msgpack.Decoder(State).decode


def copy_of(state: State) -> State:
    return _decode(msgpack.encode(state))


def new_game(content: Content, seed: int) -> State:
    return _start_game(content, Dice(seed)).state


def apply(content: Content, state: State, command: Command) -> tuple[State, list[Event]]:
    """Plays one command without changing `state`. An illegal one returns that same state and one `Refused`."""
    if isinstance(command, commands.NewGame):
        turn = _start_game(content, Dice(state.dice.seed, state.dice.rolls))
        turn.state.difficulty = state.difficulty
        carry_rosettes(state, turn.state)
        return turn.state, turn.events
    turn = Turn(content, working_copy(state))
    turn.state.date = command.date or state.date
    try:
        _dispatch(turn, command)
    except RefusalError as refusal:
        return state, [Refused(reason=refusal.reason)]
    settle(turn)
    award_after_command(turn, state)
    return turn.state, filled_events(turn, turn.events)


def _start_game(content: Content, dice: Dice) -> Turn:
    game = content.game
    worn = {slot: item for item in game.hero.gear if (slot := content.items[item].slot)}
    hero = Hero(game.hero.name, items=list(game.hero.gear), worn=worn)
    entry = content.maps[game.world].entry
    turn = Turn(content, State(content.hash, dice, hero, game.world, entry, entry))
    travel.cross(turn, game.world, entry)
    scenes.begin(turn, game.opening)
    settle(turn)
    return turn


def _dispatch(turn: Turn, command: Command) -> None:
    activity = turn.state.activity
    match command:
        case commands.Sign(name):
            scenes.sign(turn, name)
        case commands.Continue() if isinstance(activity, Overlay):
            require(not isinstance(activity, Prize), "not-now")
            turn.state.stack.pop()
        case commands.Continue():
            scenes.read_on(turn)
        case commands.Go("left") if isinstance(activity, Chest):
            travel.give_up(turn)
        case commands.Go(direction):
            scenes.go(turn, direction)
        case commands.Choose(index) if isinstance(activity, Prize):
            fights.claim_prize(turn, index)
        case commands.Choose(index) if isinstance(activity, Draft | Campfire | Pedlar) and turn.state.run:
            stops.choose(turn, turn.state.run, activity, index)
        case commands.Choose(index):
            scenes.choose(turn, index)
        case commands.Pick(attack) if isinstance(activity, Fight):
            fights.play_round(turn, attack)
        case commands.Pick(attack) if isinstance(activity, Chest):
            chests.try_attack(turn, attack)
        case commands.Pick(attack):
            scenes.try_attack(turn, attack)
        case commands.RunAway():
            fights.run_away(turn)
        case commands.UseTrick(action):
            fights.use_trick(turn, action)
        case commands.TryAgain():
            fights.try_again(turn)
        case commands.SetDifficulty(level):
            require(level == "normal" or level in turn.content.game.fights.difficulties, "no-way")
            turn.state.difficulty = level
        case commands.Walk(node):
            walks.walk(turn, node)
        case commands.Enter():
            walks.enter(turn)
        case commands.GoHome():
            travel.go_home(turn)
        case commands.Equip(item):
            gear.equip(turn, item)
        case commands.Unequip(slot):
            gear.unequip(turn, slot)
        case commands.Dye(part, colour):
            gear.dye(turn, part, colour)
        case commands.Buy(item):
            shops.buy(turn, item)
        case commands.Sell(item):
            shops.sell(turn, item)
        case commands.BuyBack(item):
            shops.buy_back(turn, item)
        case commands.Brew(mix):
            kettle.brew(turn, mix)
        case commands.Improve(item):
            smith.improve(turn, item)
        case commands.Infuse(item, element):
            smith.infuse(turn, item, element)
        case commands.TakePerk(perk):
            perks.take(turn, perk)
        case commands.StartRun(kit, tier):
            gate.start(turn, kit, tier)
        case commands.StartDaily():
            gate.ask_for_daily(turn)
        case commands.ResumeRun():
            gate.resume(turn)
        case commands.EndRun():
            gate.end_run(turn)
        case commands.NewGame():
            pass  # `apply` starts from a new state instead
        case _:
            assert_never(command)
