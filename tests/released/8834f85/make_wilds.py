"""Makes wilds-saves.json by playing release 8834f85's Wilds. It imports that release's code; see README.md."""

from datetime import date
from pathlib import Path

from msgspec import json
from webapp.game.script import Venture
from webapp.game.wilds.trails import DEEPER, GUARDIAN

from tests.support.player import Player
from tests.support.shipped import shipped
from tests.support.wilds import descend, make_for
from webapp.game.commands import Enter, Go
from webapp.game.turn import Situation, Turn
from webapp.game.wilds import runs

player, saves = Player(shipped()), {}
player.state.stack.clear()
player.state.date, player.state.stage, player.state.hero.xp = date(2026, 5, 1), None, 2000
runs.set_out(Turn(player.content, player.state), Venture(daily=True))
descend(player)
descend(player)
nodes = Situation(player.content, player.state).map.nodes
make_for(player, next(name for name, node in nodes.items() if node.kind == "treasure"))
player.do(Enter())
saves["chest"] = player.state
player.do(Go("left"))
make_for(player, next(name for name, node in nodes.items() if node.fights and name != GUARDIAN))
saves["fight"] = player.state
make_for(player, GUARDIAN)
player.pick("sword", against="sorcery")
saves["guardian"] = json.decode(json.encode(player.state))
player.win()
saves["victory"] = player.state
make_for(player, DEEPER)
saves["exit"] = player.state
Path(__file__).with_name("wilds-saves.json").write_bytes(json.encode(saves, order="deterministic") + b"\n")
