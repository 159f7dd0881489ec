"""The hero's name."""

import pytest

from tests.support.player import Player, present, reading
from webapp.catalog.loading.markup import parse_spans
from webapp.game.commands import Choose, Continue, Sign

FAMILY = "👨‍👩‍👧‍👦"


def addressee() -> Player:
    letter = {"greeting": "Dear {hero},", "letter": "Come [gold]soon[/]."}
    return reading([letter, {"say": "hero: I am {hero}!", "choices": ["{hero} it is"]}, {"fight": "slime"}])


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "Zoe\u0308",
        "🐸",
        FAMILY * 20,
        "<b>Bo</b>",
        "[gold]Al[/]",
        "[pause]",
        "{hero}",
        "a: b",
        r"\1 %s",
        "小明",
    ],
)
def test_a_name_shows_exactly_as_typed_everywhere(name: str) -> None:
    player = addressee()
    player.do(Sign(name))
    line = present(player.scene.line)
    assert [(span.text, span.styles, span.pause) for span in line.spans] == [(f"I am {name}!", (), False)]
    assert (line.name, player.view.hero.name) == (name, name)
    [choice] = player.scene.choices  # which is markup, for the browser to read
    assert {span.styles for span in parse_spans(choice)} == {()}
    assert "".join(span.text for span in parse_spans(choice)) == f"{name} it is"
    player.do(Choose(0))
    assert player.fight.hero.name == name


@pytest.mark.parametrize(("words", "name"), [("I am {hero}!", "سارة"), ("I am {hero}!", "דנה"), ("أنا {hero}!", "R2!")])
def test_a_name_is_isolated_when_it_or_its_line_runs_right_to_left(words: str, name: str) -> None:
    player = reading([{"greeting": "Dear {hero},", "letter": "Hi."}, {"say": f"hero: {words}", "choices": [words]}])
    player.do(Sign(name))
    line, shown = present(player.scene.line), words.format(hero=f"\u2068{name}\u2069")
    assert ([span.text for span in line.spans], player.scene.choices, line.name) == ([shown], (shown,), name)


@pytest.mark.parametrize(
    ("typed", "name"), [("", "Pip"), ("   ", "Pip"), (" Ann Lee ", "Ann Lee"), ("\u2069\u202eAnn", "Ann")], ids=ascii
)
def test_spaces_and_direction_controls_go_and_a_blank_one_takes_the_default(typed: str, name: str) -> None:
    player = addressee()
    player.do(Sign(typed))
    assert player.view.hero.name == name


@pytest.mark.parametrize("name", ["x" * 21, FAMILY * 21, "a\nb", "a\0", "e" + "\u0301" * 500, "half\ud83d"], ids=ascii)
def test_a_name_that_cannot_be_shown_or_saved_is_refused(name: str) -> None:
    assert addressee().refusal(Sign(name)) == "bad-name"


def test_a_letter_waits_for_a_name_and_nothing_else_takes_one() -> None:
    player = addressee()
    assert player.refusal(Continue()) == "not-now"
    player.do(Sign("Ann"))
    assert player.refusal(Sign("Bob")) == "not-now"
