"""The stage follows an edit to the scene that is playing."""

from tests.support.player import reading, tale

LINES = ["uncle: one", "uncle: two"]


def test_an_edited_stage_tune_and_cast_show_at_once():
    player = reading({"stage": "inn", "cast": {"uncle": 70}, "steps": LINES})
    player.tap()
    player.switch_to(tale({"stage": "barn", "tune": "reel", "cast": {"chest": 60}, "steps": LINES}))
    assert (player.stage.art, player.stage.tune, player.line) == ("barn", "reel", "two")
    assert {name: actor.x for name, actor in player.stage.actors.items()} == {"hero": 25, "chest": 60}


def test_actors_stay_where_they_walked_when_only_a_line_is_edited():
    walk = {"actor": "uncle", "at": 50}
    player = reading({"cast": {"uncle": 70}, "steps": [walk, *LINES]})
    player.switch_to(tale({"cast": {"uncle": 70}, "steps": [walk, "uncle: new", LINES[1]]}))
    assert player.stage.actors["uncle"].x == 50


def test_only_the_section_that_is_playing_is_followed():
    def sections(first, second):
        return [{"stage": first}, LINES[0], {"stage": second}, LINES[1]]

    player = reading(sections("inn", "cellar"))
    player.tap()
    player.switch_to(tale(sections("barn", "cellar")))
    assert player.stage.art == "cellar"
    player.switch_to(tale(sections("barn", "attic")))
    assert player.stage.art == "attic"


def test_art_that_the_content_no_longer_names_leaves_the_stage():
    cast = {"uncle": {"holds": {"prop": "mug"}}}
    player = reading({"stage": "inn", "tune": "reel", "cast": cast, "steps": LINES})
    player.switch_to(tale(LINES))
    assert (player.stage.art, player.stage.tune) == ("field", "jig")
    assert not player.stage.actors["uncle"].look.gear
