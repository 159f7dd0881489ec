"""Every screen that players see. Each tour drives a `Visit`, and yields a name whenever a new screen is up."""

from msgspec.structs import replace

from tests.layout import moments
from tests.support.other_engines import eventually
from tests.support.shipped import shipped
from tests.support.shipped_wilds import arrived_at, at_the_gate, running
from tests.support.tab import game_of
from tests.support.tavern import SeatedTab
from tests.web.visitor import Visitor
from webapp.catalog.loading.loader import load_catalog
from webapp.commands.designing.new import EXAMPLE
from webapp.game.engine import new_game
from webapp.game.state import BossBeaten, Draft, Homecoming
from webapp.game.views.build import view_of
from webapp.game.wilds.road_layout import GUARDIAN
from webapp.store.players.saved_games import add_saved_game
from webapp.studio.autoplay.playthrough import play

RIVAL_NAME = "Bartholomew Whiskers"
MENU, CLOSE = "#corner .menu:not(.share)", "dialog[open] .close"
STOP_THE_CLOCK = """const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) { const it = animate.apply(this, given); it.pause(); return it }"""
PLAY_THE_RIDDLE_OUT = """const { day } = JSON.parse(document.querySelector('#start').textContent);
    (async () => {
        for (let round = 2; !window.solution; ) {
            const body = JSON.stringify({day, round, attack: round % 2 ? 'sword' : 'shield'});
            const headers = {'Content-Type': 'application/json'};
            const answer = await fetch('/daily/pick', {method: 'POST', headers, body});
            if (answer.ok) [round, window.solution] = [round + 1, (await answer.json()).result];
        }
    })()"""
SCENES = {
    "long line": lambda it: it.line and not (it.choices or it.arrows or it.moves),
    "three choices": lambda it: len(it.choices) == 3 and not it.arrows,
    "four choices": lambda it: len(it.choices) == 4 and not it.arrows,
    "five choices": lambda it: len(it.choices) == 5 and not it.arrows,
    "choices, arrow and journal": lambda it: len(it.choices) >= 4 and it.arrows and it.journal,
    "choice between arrows": lambda it: it.choices and "down" in it.arrows,
    "choice and attacks": lambda it: it.choices and it.moves,
    "arrows and attacks": lambda it: it.moves and len(it.arrows) >= 3,
    "way down and attacks": lambda it: it.moves and "down" in it.arrows,
    "journal page": lambda it: it.journal and not (it.line or it.choices or it.arrows),
    "credits": lambda it: it.credits,
}
EXAMPLE_SCREENS = {
    "themed letter": lambda it: it.scene and it.scene.letter,
    "picture": lambda it: it.scene and it.stage.picture,
    "locked choice": lambda it: it.scene and it.scene.locked and len(it.scene.choices) > 2,
    "timed effect": lambda it: it.screen == "combat" and it.fight.foe.timers,
}


def dialog(kind):
    return f'dialog[open][data-kind="{kind}"]'


def key(name):
    return f'dialog[open] [data-key="{name}"]'


def turn_to(visit, tab):
    visit.press(key(f"tab-{tab}"), key(f"tab-{tab}") + '[aria-pressed="true"]')


def uncover(visit):
    """Takes away the lessons and speech bubbles that lie over a table."""
    visit.until("!document.querySelector('.lesson')?.click() && !document.querySelector('.lesson')")
    visit.run("for (const bubble of document.querySelectorAll('.seat-bubble')) bubble.hidden = true")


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


def story(visit):
    visit.resume(new_game(shipped(), seed=1), "#letter input")
    yield "letter"
    for name, wanted in SCENES.items():
        visit.resume(moments.scene(wanted))
        yield name
    visit.resume(moments.tallest_speaker())
    yield "tallest speaker"


def fights(visit):
    state, enemies = moments.first_fight(), shipped().enemies
    visit.resume(state)
    visit.press(f".move.{state.fight.plan}", "#verdict .relation")
    yield "first fight and its verdict"
    visit.resume(moments.crowded(moments.fight(max(enemies, key=lambda enemy: enemies[enemy].health))))
    yield "crowded boss fight"
    visit.press(".nerve", ".tricks")
    yield "tricks"
    visit.click(".nerve")
    visit.press(".study", dialog("foe"))
    yield "foe's page"
    state = moments.largest_boss()
    visit.resume(state)
    yield "largest boss"
    visit.run(STOP_THE_CLOCK)
    visit.click(f".move.{state.fight.plan}")
    visit.until("document.querySelector('#verdict .relation')?.checkVisibility()")
    yield "verdict in mid-round"
    visit.resume(moments.lost(moments.fight("sprigand-queen")), dialog("defeat"))
    yield "defeat"


def rewards(visit):
    for kind in "victory", "loot", "prize":
        visit.resume(moments.overlay(kind), dialog(kind))
        yield kind
    visit.resume(moments.overlay("level-up", lambda it: it.choice), dialog("level-up"))
    yield "level up"
    visit.press("dialog[open] .main", dialog("perk"))
    yield "perks"


def shops(visit):
    visit.resume(moments.overlay("shop"), dialog("shop"))
    visit.press(".tile", ".deeds")
    yield "shop"
    turn_to(visit, "sell")
    visit.press(".tile:has(.purse)", ".deeds")
    yield "selling"
    visit.resume(moments.overlay("smith"), dialog("smith"))
    yield "smith"
    turn_to(visit, "infuse")
    yield "infusing"
    visit.resume(moments.overlay("kettle"), dialog("kettle"))
    yield "kettle"
    turn_to(visit, "library")
    yield "spell library"


def bag(visit):
    visit.resume(moments.fullest(lambda view: view.map and not view.overlay, lambda view: len(view.map.goal)), ".bag")
    yield "map with the longest goal"
    visit.resume(moments.late_map())
    visit.press(".tool.bag", dialog("bag"))
    visit.press(".tile", ".card")
    yield "bag"
    for tab in "journal", "bestiary":
        turn_to(visit, tab)
        yield tab


def menu(visit):
    state = moments.late_map()
    with visit.server.saves.engine.begin() as connection:
        add_saved_game(connection, visit.ref.player, replace(state, hero=replace(state.hero, name=RIVAL_NAME)))
    visit.resume(state)
    visit.press(MENU, dialog("menu"))
    yield "menu"
    for name, opener, kind in (
        ("reading and motion", "comfort", "comfort"),
        ("languages", "language", "languages"),
        ("new game", "new-game", "sure"),
        ("rosettes", "rosettes", "cabinet"),
        ("note", "note", "note"),
        ("your game", "yours", "yours-home"),
    ):
        visit.run("for (const open of document.querySelectorAll('dialog[open]')) open.close()")
        visit.press(MENU, dialog("menu"))
        visit.press(key(opener), dialog(kind))
        yield name
    for name, opener in ("private key", "key.make"), ("enter a key", "key.enter"), ("delete my data", "delete"):
        visit.press(key(f"yours.{opener}"), 'dialog[open]:not([data-kind="yours-home"])')
        yield name
        visit.press(CLOSE, dialog("yours-home"))
    visit.browser.open(f"{visit.server.url}healthz")
    visit.run("for (const store of [sessionStorage, localStorage]) store.removeItem('sss-playing')")
    visit.browser.open(visit.server.url)
    visit.see(".title-screen[open]")
    yield "title"


def sharing(visit):
    visit.resume(moments.crowded(moments.fight("sprigand-queen")))
    visit.press("#corner .share", dialog("link"))
    yield "share"
    copy = visit.read(".link-card input", "value").removeprefix(visit.server.url)
    visit.open(copy, "#moves")
    yield "copy of a fight"
    visit.press(MENU, dialog("menu"))
    yield "menu in a copy"
    visit.open("play/unknown", ".leaflet")
    yield "unknown link"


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


def riddle(visit):
    visit.open("daily", dialog("riddle-opening"))
    yield "riddle's opening"
    visit.press(".ways button", dialog("riddle-days"))
    yield "past riddles"
    visit.click(CLOSE)
    visit.press(".start .main", "#moves")
    visit.press(".move:enabled", "#history .latest")
    yield "riddle"
    visit.press("#notes button", dialog("riddle-notes"))
    yield "riddle's notes"
    visit.click(CLOSE)
    visit.run(PLAY_THE_RIDDLE_OUT)
    visit.until("window.solution")
    visit.open("daily", "dialog .result")
    yield "riddle's result"
    visit.press(".rule-heading button", dialog("riddle-review"))
    yield "riddle round by round"


def wilds(visit):
    def laden(player, *overlays):
        player.state.run.relics = tuple(shipped().relics)[3:15]
        player.state.stack += overlays
        return player.state

    visit.resume(at_the_gate().state, dialog("gate"))
    yield "gate"
    turn_to(visit, "daily")
    yield "daily run"
    visit.resume(laden(running()), "#run-plate")
    yield "run's map"
    visit.press(".tool.bag", dialog("run-bag"))
    yield "run's bag"
    for role in "event", "campfire", "pedlar", "guardian":
        visit.resume(laden(arrived_at(role)))
        yield role
    visit.resume(laden(running(), Draft(tuple(shipped().relics)[:3])), dialog("draft"))
    yield "draft"
    state = laden(running(), BossBeaten(0))
    state.node, state.tiers_won = GUARDIAN, 1
    visit.resume(state, dialog("run-won"))
    yield "run won"
    state = at_the_gate().state
    state.stack = [Homecoming(3, True, "lost", laden(running()).run, "sprigand-queen", "guardian")]
    visit.resume(state, "dialog[open]")
    yield "run lost"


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


def puff(visit):
    visit.open("tavern", 'body[data-link="online"] .room-table')
    visit.press('[data-game="puff"]', dialog("table-card"))
    visit.press("dialog[open] .main", ".outfit")
    uncover(visit)
    yield "Puff's gear"
    steps = {
        "Puff's board": (".ready", ".goal"),
        "Puff's figure": ('.cell[aria-label^="Bow"]', ".attacks"),
        "Puff's attacks": ('[data-mark="reachable"]', ".order.attack"),
        "Puff's dice": (".order.attack", '.fight:has(.tray):has([data-mark="ready"])'),
    }
    for name, (control, awaited) in steps.items():
        visit.press(control, awaited)
        uncover(visit)
        yield name


def ambition(visit):
    def press(control, awaited):
        visit.press(control, awaited)
        uncover(visit)

    visit.open("tavern", 'body[data-link="online"] .room-table')
    visit.press('[data-game="ambition"]', dialog("table-card"))
    press("dialog[open] .main", ".hand .half")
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


def flank(visit):
    visit.open("tavern", 'body[data-link="online"] .room-table')
    visit.press('[data-game="flank"]', dialog("table-card"))
    visit.press("dialog[open] .main", ".battlefield .pawn")
    uncover(visit)
    yield "Flank's line-up"
    visit.press(".board .main", ".can-shoot")
    uncover(visit)
    yield "Flank's orders"


def meridian(visit):
    visit.open("tavern", 'body[data-link="online"] .room-table')
    visit.press('[data-game="meridian"]', dialog("table-card"))
    visit.press("dialog[open] .main", ".fleet.chosen")
    uncover(visit)
    yield "Meridian's pond"
    visit.press('.cell[aria-label^="Boost, free buoy"]', ".pull")
    visit.press('.cell[aria-label*="your gate"]', ".joins")
    uncover(visit)
    yield "Meridian's joining of fleets"


def example(visit):
    """What only the example game has. Its `Visit` needs a server of that game."""
    content = load_catalog(EXAMPLE).content
    seen = [(run.state, view_of(content, run.state)) for run in play(content, "reader", seed=1)]
    for name, wanted in EXAMPLE_SCREENS.items():
        visit.resume(next(state for state, view in seen if wanted(view)))
        yield name
    visit.press(".lasting", dialog("lasting"))
    yield "statuses"


TOURS = story, fights, rewards, shops, bag, menu, sharing, duels, riddle, wilds, tavern, ambition, puff, flank, meridian
