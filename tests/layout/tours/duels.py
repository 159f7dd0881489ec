"""Duels, replays and the leaderboard."""

from msgspec.structs import replace

from tests.layout import moments
from tests.layout.tours.common import CLOSE, MENU, RIVAL_NAME, dialog, key
from tests.support.tab import game_of
from tests.web.visitor import Visitor


def duels(visit):
    state, rival = moments.late_map(), Visitor(visit.server.port)
    rival.get()
    ref, saves = game_of(rival.http.cookies.values()[0]), visit.server.saves
    saves.commit(ref, saves.load(ref), replace(state, hero=replace(state.hero, name=RIVAL_NAME)))
    visit.resume(state)
    visit.open(rival.reconnect().ask("duel", {"type": "challenge"})["challenge"], dialog("invitation"))
    yield "invitation"
    visit.open("", ".duel-buttons")
    visit.press(".duel-buttons .menu", dialog("hall"))
    yield "duel lobby"
    visit.click(CLOSE)
    visit.press(".duel-buttons .tool", ".spar")
    visit.until("!document.querySelector('.toast')")
    yield "searching"
    line = rival.reconnect()
    line.ask("duel", {"type": "search", "on": True})
    visit.see(".answers:enabled")
    yield "challenger"
    offer = line.ask("duel", {"type": "search", "on": True})["offer"]["id"]
    line.ask("duel", {"type": "reply", "offer": offer, "accept": True})
    visit.press(".answers .green", "body[data-duel] .move")
    duel = line.ask("duel", {"type": "search", "on": True})["duel"]["id"]
    line.ask("duel", {"type": "pick", "duel": duel, "round": 1, "attack": "sword"})
    visit.see(".sign.ready")
    yield "duel"
    visit.press(".emote", ".emotes")
    yield "emotes"
    visit.press(".move.shield", "#history .latest")
    visit.press(".run", dialog("run-away"))
    yield "forfeit"
    visit.click("dialog[open] .main")
    visit.press(".move.shield", ".waiting")
    yield "waiting for the rival"
    rival.reconnect().ask("duel", {"type": "run", "duel": duel})
    visit.see(dialog("victory"))
    yield "duel won"
    replay = visit.read("dialog[open] a", "pathname")
    visit.press("dialog[open] .main", "body:not([data-duel]) .tool.bag")
    visit.press(MENU, dialog("menu"))
    visit.press(key("replays"), ".fights")
    yield "recent fights"
    visit.press(".fights button", dialog("link"))
    yield "replay's link"
    visit.open(replay, "#deck .toggle")
    visit.see("#outcome")
    yield "replay's end"
    visit.press("#deck .back", "#history")
    yield "replay"
    visit.open("leaderboard", ".ranking")
    yield "leaderboard"
