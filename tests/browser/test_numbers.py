"""Counts, values and markup, as a player sees them."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import changed, sample, write
from tests.support.server import Server
from tests.support.worlds import area, event, item, road
from webapp.game.commands import Choose, Continue, Enter, Sign, Walk

NAME = "[red]Al[/]"
STEPS = [
    {"choices": ["[Ask] for [italic]flasks\nas {hero}[/]"]},
    {"give": {"flask": 2}, "coins": 9},
    {"shop": "stall"},
]


@pytest.mark.long
def test_stacks_are_counted_and_sentences_are_styled(new_tab, tmp_path):
    files = changed(sample(), ("game.json", "goals", 0, "text"), "{hero} has [red]{item:flask}[/].") | {
        "items/flask.json": item(stacks=True, price=3, name="Flask"),
        "shops/stall.json": {"name": "Stall", "stock": ["flask"]},
        "maps/world.json": area(road(start={}, inn=event("inn"))),
        "scenes/inn.json": {"steps": [*STEPS, {"set": "the-end"}]},
    }
    with Server(tmp_path, "--content", write(tmp_path / "game", files)) as server:
        tab = new_tab(on=server).open()
        find = tab.page.locator
        for command in Sign(NAME), Walk("inn"), Enter():
            tab.do(command)
        expect(find(".choice")).to_contain_text(f"[Ask] for flasksas {NAME}")
        expect(find(".choice .as-italic")).to_have_text(["flasks", "as ", "[", "red]Al", "[", "/]"])
        tab.do(Choose(0))
        expect(find("dialog[open] .pieces")).to_have_text("\u00d72")
        tab.do(Continue())
        for held in 2, 3:
            expect(find(".held")).to_have_text(f"You have {held}")
            tab.press(find(".deeds button"))
            tab.rest()
        expect(find(".held")).to_have_text("You have 4")
        tab.do(Continue())
        expect(find("#goal")).to_have_text(f"{NAME} has 4.")
        expect(find("#goal .as-red")).to_have_text("4")
        tab.press(tab.button("Bag"))
        expect(find(".tile .pieces")).to_have_text("\u00d74")
        assert tab.errors == []
