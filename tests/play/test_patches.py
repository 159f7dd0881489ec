"""Patches add up to the view."""

from functools import cache
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json, to_builtins
from msgspec.structs import replace

from tests.play.games import meaning, patched, story_commands
from tests.support.shipped import shipped, story, whole_story
from webapp.catalog.live_content import LiveContent
from webapp.folders import SHIPPED_CONTENT
from webapp.game.engine import apply, copy_of
from webapp.game.events import FightEnded, Fired, RoundPlayed
from webapp.game.story.script import ALWAYS, Condition
from webapp.game.views.build import view_after, view_of
from webapp.play.messages import Request, Update
from webapp.play.patches import merge_patch, view_patch
from webapp.play.short_picks import short_answer
from webapp.store.players.saves import GameRef
from webapp.studio.bot import Bot

KEYS = st.sampled_from("abc")
VALUES = st.recursive(st.integers(0, 2) | st.lists(KEYS, max_size=2), lambda inner: st.dictionaries(KEYS, inner))
OBJECTS = st.dictionaries(KEYS, VALUES)
FRAMING = len('421234["pick",]' + "431234[]") + 6 + 4  # Socket.IO's packets, and two websocket headers


@given(OBJECTS, OBJECTS)
def test_a_patch_turns_any_object_into_any_other(before, after):
    assert patched(before, merge_patch(before, after)) == after


def test_a_patch_holds_only_what_changed():
    before = {"same": [1], "gone": 1, "inner": {"same": 1, "count": 1}}
    assert merge_patch(before, {"same": [1], "inner": {"same": 1, "count": 2}}) == {"gone": None, "inner": {"count": 2}}


def test_over_a_whole_game_the_patches_add_up_to_what_a_reload_shows(service, monkeypatch):
    monkeypatch.setattr("webapp.play.command_service.today", lambda: None)  # as the bot played, with no seasons
    service.live_content, ref = LiveContent(SHIPPED_CONTENT), GameRef.own("bot")
    service.saves.commit(ref, service.saves.load(ref), story()[0])
    view = to_builtins(service.look(ref).view)
    for version, command in enumerate(story_commands(), 1):
        view = patched(view, service.play(ref, {"version": version, "command": command}).patch)
        assert meaning(view) == meaning(to_builtins(service.look(ref).view)), command
    assert service.saves.load(ref).state == story()[-1]


@cache
def exchanges():
    """Each request of a whole game, with its answer and the views before and after."""
    content, found = shipped(), []
    bot, shown = Bot(content, "reader", 1), view_of(content, whole_story()[0])
    for version, before in enumerate(whole_story()[:-1], 1):
        after, events = apply(content, before, command := bot.next_command(before))
        view = view_after(content, after, before, shown)
        assert view == view_of(content, after)
        found.append((Request(version, command), Update(version + 1, events, view_patch(shown, view)), shown, view))
        shown = view
    return found


def test_a_round_of_the_late_game_averages_under_400_bytes():
    late = exchanges()[len(exchanges()) * 2 // 3 :]
    rounds = [
        len(json.encode([request.version, request.command.attack])) + len(json.encode(short_answer(update))) + FRAMING
        for request, update, *_ in late
        if any(isinstance(event, RoundPlayed) for event in update.events)
    ]
    assert len(rounds) > 100 and mean(rounds) < 400


def test_a_short_answer_keeps_effects_other_events_and_the_language():
    fired = (Fired(who="foe", name="Épine", do="hurt", amount=2),)
    played = RoundPlayed(picks=("sword", "shield"), result="loss", health=(0, 4), damage=3, fired=fired)
    answer = Update(5, [played, FightEnded(ending="lost")], {"ahead": []}, "fr")
    short = ["shl", 0, 4, 3, 0, {}, [1, "Épine", "hurt", 2]]
    assert to_builtins(short_answer(answer)) == [[short, {"type": "ended", "ending": "lost"}], {"ahead": []}, "fr"]


def test_a_return_to_the_map_sends_only_what_changed_in_the_bag():
    returns = [(update, view) for _, update, shown, view in exchanges() if view.map and not shown.map]
    whole_bag = len(json.encode(returns[-1][1].bag))
    assert max(len(json.encode(update.patch.get("bag"))) for update, _ in returns) < whole_bag / 10


@pytest.mark.parametrize(
    "when", [Condition(habits=("none",)), Condition(beaten=2), Condition(coins=5), Condition(level=2)]
)
def test_a_reused_journal_follows_conditions_that_a_fight_changes(when):
    quest = next(iter(shipped().quests.values()))
    content = replace(
        shipped(), quests={"q": replace(quest, until=when, entries=(replace(quest.entries[0], when=ALWAYS),))}
    )
    state = next(state for state in story() if state.fight)
    with_habit = copy_of(state)
    with_habit.habits.picks = (9.0, 0.0, 0.0)
    shown, seen = view_of(content, state), set()
    for after in with_habit, *story():
        shown, state = view_after(content, after, state, shown), after
        assert shown.bag == view_of(content, after).bag
        seen.add(shown.bag.journal.quests["q"].done)
    assert seen == {True, False}


def test_the_journal_carries_the_contents_order_since_a_patch_appends():
    quests = exchanges()[-1][3].bag.journal.quests
    assert len(quests) > 1
    assert all(list(shipped().quests)[quest.order] == name for name, quest in quests.items())
