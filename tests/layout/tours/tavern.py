"""The tavern's room and its table games."""

from tests.layout import moments
from tests.layout.tours.common import CLOSE, RIVAL_NAME, dialog, key
from tests.support.other_engines import eventually
from tests.support.tavern import SeatedTab
from tests.web.visitor import Visitor


def uncover(visit):
    """Takes away the lessons and speech bubbles that lie over a table."""
    visit.until("!document.querySelector('.lesson')?.click() && !document.querySelector('.lesson')")
    visit.run("for (const bubble of document.querySelectorAll('.seat-bubble')) bubble.hidden = true")


def sit_down(visit, game, awaited):
    """Begins a game against the regulars."""
    visit.open("tavern", 'body[data-link="online"] .room-table')
    visit.press(f'[data-game="{game}"]', dialog("table-card"))
    visit.press("dialog[open] .main", awaited)
    uncover(visit)


def seated(visitor, code):
    """A new socket at a table. An old one would have dropped while a screen was being checked."""
    seat = SeatedTab(visitor)
    seat.send("join", code=code)
    return seat


def finish_ambition(visit, code):
    """Plays the rest of the visit's game over a socket, which is much quicker than by pressing."""
    visitor = Visitor(visit.server.port)
    visitor.get()
    (cookie,) = visitor.http.cookies
    cookie.value = visit.cookie
    seat = seated(visitor, code)

    def play_turn(turn, move):
        eventually(lambda: not seat.send("move", turn=turn, move=move), "a move within the rate")
        seat.until(lambda table: "result" in table or (table["turn"] > turn and table["view"]["options"]))

    while "result" not in seat.table:
        play_turn(seat.table["turn"], seat.table["view"]["options"][0]["play"])


def tavern(visit):
    """The room, and what every table has."""

    def tool(name):
        return f'.table-tools [data-key="{name}"]'

    visit.resume(moments.at_the_bar(), ".tavern-layer button")
    yield "bar"
    visit.open("tavern", 'body[data-link="online"] .room-table')
    yield "back room"
    visit.press('[data-game="puff"]', dialog("table-card"))
    yield "game's card"
    visit.press(key("rules"), dialog("table-rules"))
    yield "table's rules"
    visit.open("tavern", 'body[data-link="online"] .room-table')
    visit.press('[data-game="ambition"]', dialog("table-card"))
    visit.press(key("invite"), ".gathering")
    yield "gathering"
    friend, code = Visitor(visit.server.port), visit.read(".gathering", "dataset.code")
    seat = seated(friend, code)
    seat.send("rename", name=RIVAL_NAME)
    seat.send("chat", text="Is this stool taken? " * 9)
    visit.press(tool("tavern.talk"), ".talk-mutes button")
    yield "table talk"
    visit.click(CLOSE)
    visit.press(tool("menu"), dialog("tavern-menu"))
    yield "table's menu"
    visit.press(key("leave"), dialog("sure"))
    yield "giving up a seat"
    visit.click("dialog[open] .main")
    seated(friend, code)
    visit.press('[data-key="start"]', ".board")
    uncover(visit)
    yield "table with a friend"
    seated(friend, code).send("leave")
    visit.browser.open(f"{visit.server.url}healthz")
    finish_ambition(visit, code)
    visit.open(f"tavern/{code}", dialog("table-result"))
    yield "table's result"
    visit.press(key("replay"), tool("replay.back"))
    visit.click(tool("replay.back"))
    uncover(visit)
    yield "table's replay"


def ambition(visit):
    def press(control, awaited):
        visit.press(control, awaited)
        uncover(visit)

    sit_down(visit, "ambition", ".hand .half")
    press(".half.me", ".report")
    if not visit.read(".chooser", "hidden"):
        visit.click(".choices button")
    visit.see(".report .total")
    uncover(visit)
    yield "Ambition's second turn"
    while not visit.read(".offer", "hidden"):
        press(".offer .green", ".bargaining")
    press(".speak", ".chooser.phrases")
    yield "Ambition's phrases"
    press(".choices button:last-child", ".chooser.people")
    yield "Ambition's choice of player"


def puff(visit):
    sit_down(visit, "puff", ".outfit")
    yield "Puff's gear"
    steps = {
        "Puff's board": (".ready", ".goal"),
        "Puff's figure": ('.cell[aria-label^="Bow"]', ".attacks"),
        "Puff's attacks": ('[data-mark="reachable"]', ".order.attack"),
        "Puff's dice": (".order.attack", '.fight:has(.tray):has([data-mark="ready"])'),
    }
    for name, (control, awaited) in steps.items():
        visit.press(control, awaited)
        visit.until("!document.querySelector('.puff .float')")  # a blow's numbers pass over the figures
        uncover(visit)
        yield name


def flank(visit):
    sit_down(visit, "flank", ".battlefield .pawn")
    yield "Flank's line-up"
    visit.press(".board .main", ".can-shoot")
    uncover(visit)
    yield "Flank's orders"


def meridian(visit):
    sit_down(visit, "meridian", ".fleet.chosen")
    yield "Meridian's pond"
    visit.press('.cell[aria-label^="Boost, free buoy"]', ".pull")
    visit.press('.cell[aria-label*="your gate"]', ".joins")
    uncover(visit)
    yield "Meridian's joining of fleets"
