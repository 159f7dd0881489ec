"""The menu, the title screen and shared copies."""

from msgspec.structs import replace

from tests.layout import moments
from tests.layout.tours.common import CLOSE, MENU, RIVAL_NAME, dialog, key
from webapp.store.players.saved_games import add_saved_game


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
