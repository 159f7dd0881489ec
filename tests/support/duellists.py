"""What a duellist does in a browser, and a small game to do it in."""

from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.worlds import area, event, road

LINE, PAY = "Mind the step.", 12


def write_arena(folder, timers):
    """A letter, then a map whose one node has a line and a shop. Two hits fell a duellist."""
    terms = {
        "opens": "signed",
        "banner": "thing",
        "timers": {"offer": 60, "pick": 60} | timers,
        "scale": {"health": 6, "power": 3, "spread": 0, "mitigation": 0},
        "pay": [PAY],
    }
    opening = [{"set": "begun"}, {"letter": ["Come."], "greeting": "Dear {hero},"}, {"set": "signed"}]
    files = {
        "game.json": sample()["game.json"] | {"fights": {"evidence": "signed"}},
        "duels.json": terms,
        "maps/world.json": area(road(start=event("stall"), inn=event("inn"))),
        "scenes/opening.json": {"stage": "field", "steps": opening},
        "scenes/stall.json": {"stage": "field", "steps": [f"hero: {LINE}", {"shop": "stall"}]},
    }
    return write(folder, sample() | files)


def switch(tab):
    return tab.page.locator(".duel-buttons").get_by_role("button", name="Duels")


def search(tab):
    tab.press(switch(tab))
    expect(switch(tab)).to_have_attribute("aria-pressed", "true")


def answer(tab, reply):
    expect(tab.page.get_by_role("dialog", name="A challenger!")).to_be_visible()
    expect(tab.button(reply)).to_be_enabled()
    tab.press(tab.button(reply))


def accept(*tabs):
    for tab in tabs:
        answer(tab, "Accept")
    for tab in tabs:
        expect(tab.page.locator("body[data-duel] .move.sword")).to_be_visible()


def pick(tab, attack):
    tab.press(tab.page.locator(f".move.{attack}"))
    expect(tab.page.locator(".move.sword")).to_be_hidden()


def run_away(tab):
    tab.press(tab.button("Run Away"))
    reads(tab, "You forfeit the duel")
    tab.press(tab.button("Run Away"))


def reads(tab, words):
    expect(tab.page.locator("#notices, dialog[open]").get_by_text(words)).to_be_visible()


def carry_on(tab):
    tab.press(tab.button("Continue"))
    expect(tab.page.locator("body[data-duel]")).to_have_count(0)
    tab.rest()
