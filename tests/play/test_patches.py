"""Patches add up to the view."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from tests.play.games import meaning, patched, story_commands
from tests.support.shipped import story
from webapp.catalog.live_content import LiveContent
from webapp.folders import SHIPPED_CONTENT
from webapp.play.patches import merge_patch
from webapp.store.players.saves import GameRef

KEYS = st.sampled_from("abc")
VALUES = st.recursive(st.integers(0, 2) | st.lists(KEYS, max_size=2), lambda inner: st.dictionaries(KEYS, inner))
OBJECTS = st.dictionaries(KEYS, VALUES)


@given(OBJECTS, OBJECTS)
def test_a_patch_turns_any_object_into_any_other(before, after):
    assert patched(before, merge_patch(before, after)) == after


def test_a_patch_holds_only_what_changed():
    before = {"same": [1], "gone": 1, "inner": {"same": 1, "count": 1}}
    assert merge_patch(before, {"same": [1], "inner": {"same": 1, "count": 2}}) == {"gone": None, "inner": {"count": 2}}


def test_over_a_whole_game_the_patches_add_up_to_what_a_reload_shows(service, monkeypatch):
    monkeypatch.setattr(
        "webapp.play.command_service.today", lambda: None
    )  # as the bot played, so no season changes its way
    service.live_content, ref = LiveContent(SHIPPED_CONTENT), GameRef.own("bot")
    service.saves.commit(ref, service.saves.load(ref), story()[0])
    view = to_builtins(service.look(ref).view)
    for version, command in enumerate(story_commands(), 1):
        view = patched(view, service.play(ref, {"version": version, "command": command}).patch)
        assert meaning(view) == meaning(to_builtins(service.look(ref).view)), command
    assert service.saves.load(ref).state == story()[-1]
