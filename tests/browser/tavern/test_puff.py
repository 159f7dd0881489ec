"""A whole game of Puff: begun by touch on an upright phone, reloaded, turned sideways and finished with keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tavern_tab import assert_nothing_is_asked, await_phase, dismiss_lessons, sit_at

MOST_GOES = 36  # three figures, for twelve rounds


def squares(tab):
    return tab.page.locator(".cell").evaluate_all("(cells) => cells.map((cell) => cell.getAttribute('aria-label'))")


def commit(tab, press):
    """Presses what ends a go, and waits until the table has stopped moving."""
    version = tab.page.locator("#table").get_attribute("data-version")
    press()
    tab.until(f"document.querySelector('#table').dataset.version > {version}")
    tab.rest()


def arrow_to(page, cell):
    """Brings the focus to a square with the arrow keys, by the rows and columns that a screen reader is told."""

    def address(locator):
        return map(int, re.search(r"Row (\d), column (\d)", locator.get_attribute("aria-label")).groups())

    if not page.locator(".cell:focus").count():
        page.keyboard.press("ArrowUp")
    (row, column), (to_row, to_column) = address(page.locator(".cell:focus")), address(cell)
    steps = {"Down": to_row - row, "Up": row - to_row, "Right": to_column - column, "Left": column - to_column}
    for way, count in steps.items():
        for _ in range(count):
            page.keyboard.press(f"Arrow{way}")
    expect(cell).to_be_focused()


@pytest.mark.long
def test_a_game_is_played_to_its_end_by_touch_and_then_by_keys(new_tab):
    tab = sit_at(new_tab().hurried(), "puff", "pedlar")
    page = tab.page
    assert "Puff is breath" in dismiss_lessons(tab)[0]
    archer = page.get_by_role("region", name="Bow Knight")
    # The second press comes while the first is on its way.
    for_the_archer = "(row) => ['plate', 'wool'].forEach((id) => row.querySelector(`[data-gear=${id}]`).click())"
    commit(tab, lambda: archer.evaluate(for_the_archer))
    page.reload()
    await_phase(tab, "playing")
    expect(archer.get_by_role("button", name="Woolly jumper")).to_have_attribute("aria-pressed", "true")
    expect(archer).to_contain_text(re.compile(r"9\s*puff"))
    commit(tab, lambda: tab.press(tab.button("Ready")))

    for control in tab.button("Bow Knight, 11 health, 9 puff, yours"), page.locator("[data-mark=reachable]").first:
        dismiss_lessons(tab)
        tab.press(control)
    dismiss_lessons(tab)
    assert tab.serious_findings() == []
    shoot = tab.button("Shoot at")
    left = re.search(r"\d+% to hit.* from 9 to (\d)", shoot.text_content())[1]
    page.evaluate("""() => new MutationObserver((changes) => {
        window.heard = (window.heard ?? '') + changes.map(({addedNodes}) => addedNodes[0]?.textContent).join(' ');
    }).observe(document.querySelector('#announcer'), {childList: true})""")
    commit(tab, lambda: tab.press(shoot))
    heard = page.evaluate("() => heard")
    assert "lights a lamp" in dismiss_lessons(tab)[0]
    assert "Bow Knight tries Shoot" in heard
    if "on Bow Knight" not in heard:
        expect(tab.button(f"Bow Knight, 11 health, {left} puff, yours, has had its go")).to_be_attached()

    before = squares(tab)
    page.reload()
    await_phase(tab, "playing")
    assert squares(tab) == before
    page.set_viewport_size({"width": 568, "height": 320})
    expect(page.get_by_role("button", name="Row 5, column 6")).to_be_attached()
    tab.press(tab.button("Red Knight, "))
    expect(page.locator(".figure-card small", has_text="armour dice")).to_be_visible()
    page.keyboard.press("Escape")

    ready, reachable = page.locator("[data-mark=ready]"), page.locator("[data-mark=reachable]")
    for _ in range(MOST_GOES):
        if page.locator("#table[data-phase=over]").count():
            break
        for choice in ready, reachable:
            if choice.count():
                arrow_to(page, choice.first)
                page.keyboard.press("Enter")
        key = page.locator(".order:is(.attack, .rest)").first.get_attribute("data-key")
        commit(tab, lambda key=key: page.keyboard.press(key))
    expect(page.locator(".summary.puff")).to_contain_text(re.compile("toppled every enemy|ate the pie|Last orders"))

    tab.press(page.locator('dialog[open] [data-key="replay"]'))
    back = page.get_by_role("button", name="Step back")
    expect(back).to_be_visible()  # or the fight on show may still be the game's own
    expect(page.locator(".board .fight")).to_be_visible()
    for _ in range(MOST_GOES * 4):
        back.click()
        assert_nothing_is_asked(tab, "[data-mark=ready]")
        if page.locator(".outfitting").count():
            break
    expect(page.locator(".outfitting")).to_be_visible()
    assert tab.errors == []
