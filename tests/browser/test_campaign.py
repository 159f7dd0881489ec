"""The bot's route from the letter to the credits, pressed out on the real page."""

from pathlib import Path

import pytest

from tests.support.shipped import shipped
from webapp.game.engine import new_game
from webapp.game.views.build import view_of
from webapp.studio.bot import Bot

SCREENSHOTS = Path(__file__).parents[2] / "build/campaign"


def subject(view):
    """Names what is on the screen, so that each map, stage, enemy and overlay is pictured once."""
    if view.overlay:
        return f"overlay-{view.overlay.__struct_config__.tag}"
    if view.scene and view.scene.credits:
        return "credits"
    if view.fight:
        return f"fight-{view.fight.foe.name}"
    return f"map-{view.map.id}" if view.map else f"scene-{view.stage.art}-{'+'.join(sorted(view.stage.actors))}"


@pytest.mark.soak
@pytest.mark.parametrize("touch", [True, False], ids=["phone", "desktop"])
def test_the_bots_route_can_be_followed_to_the_ending(new_tab, touch):
    content = shipped()
    tab, bot = new_tab(touch=touch), Bot(content, "reader", seed=1)
    tab.hurried().resume(new_game(content, seed=1))
    folder, pictured, findings = SCREENSHOTS / ("phone" if touch else "desktop"), set(), []

    while (state := tab.state).stack or content.game.ending not in state.flags:
        view = view_of(content, state)
        assert tab.page.locator("body").get_attribute("data-screen") == view.screen
        if (name := subject(view)) not in pictured:
            tab.finish_line()
            tab.page.screenshot(path=folder / f"{len(pictured):03}-{name}.png", animations="disabled")
            pictured.add(name)
            findings += [f"{name}: {finding}" for finding in tab.serious_findings() + tab.small_targets()]
        tab.do(bot.next_command(state))

    assert {f"map-{name}" for name in content.maps} <= pictured
    assert "credits" in pictured
    assert (findings, tab.errors) == ([], [])
