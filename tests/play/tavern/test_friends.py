"""Tables made by invitation. Neighbouring guests are on different workers."""

from itertools import groupby

import pytest
from sqlalchemy import select

from tests.support.tavern import SECONDS
from webapp.play.tavern import service
from webapp.play.tavern.messages import LONGEST_CHAT
from webapp.play.tavern.seating import GONE_SECONDS
from webapp.store.matches.deadlines import count_timed
from webapp.store.matches.tables import matches
from webapp.store.players.data_counts import count_data
from webapp.store.players.erasing import erase, stored_players
from webapp.store.tavern.chat import KEPT_LINES, table_chat

pytestmark = pytest.mark.long

GRACE = 20  # that a table gets as its workers first report


def finish(*guests):
    while guests[0].table["phase"] == "playing":
        for guest in guests:
            guest.play()


def stored_chat(inn):
    with inn.engine.connect() as connection:
        return list(connection.scalars(select(table_chat.c.text).order_by("number")))


def test_friends_are_seated_at_once_and_the_host_starts_with_regulars(inn):
    ann, bob = inn.gather("ann", "bob", start=False)
    assert [seat.get("open", False) for seat in ann.table["seats"]] == [False, False, True, True]
    assert bob.send("start") == "not-yours"
    ann.send("start")
    assert bob.names == ["Ann", "Bob", "Ada", "Bram"]
    assert [event["text"] for event in bob.events] == ["Evening, Bob."] * 2
    assert bob.table["seconds_left"] >= SECONDS


def test_newcomers_who_would_look_alike_are_told_apart_by_colour(inn):
    ann, bob = inn.gather("ann", "bob")
    assert ann.table["seats"] == bob.table["seats"]
    assert [seat["look"].get("colours") for seat in ann.table["seats"][:2]] == [None, {"hair": "#222"}]


def test_inviting_twice_gives_one_table(inn):
    (ann,) = inn.gather("ann", start=False)
    code = ann.table["code"]
    ann.send("sit", game="ambition", invite=True)
    assert ann.table["code"] == code


def test_a_choice_stays_on_the_server_until_the_turn_ends(inn):
    ann, bob = inn.gather("ann", "bob")
    before, bob.events = bob.table["view"], []
    ann.play()
    assert bob.events == [] and bob.table["waiting_for"] == [1]
    assert bob.table["view"] | {"racers": None} == before | {"racers": None}


def test_friends_are_seated_while_there_is_room(inn):
    ann, *_ = inn.gather("ann", "bob", "cat", start=False)
    assert [inn.guest(name).send("join", code=ann.table["code"]) for name in ("dan", "eve")] == [None, "table-full"]


def test_once_a_game_has_begun_its_invitation_shows_nobody_another_seat(inn):
    ann, bob, cat = inn.gather("ann", "bob", "cat")
    code = ann.table["code"]
    cat.send("leave")
    bob.beats = False
    inn.wait(GRACE + GONE_SECONDS + 4)
    assert ann.names == ["Ann", "Cleo", "Bram", "Ada"]
    for late in inn.guest("dan"), cat:
        assert (late.send("join", code=code), late.table) == ("table-begun", None)
    phone = inn.guest("bob")
    phone.send("join", code=code)
    assert (phone.table["seat"], ann.names) == (1, ["Ann", "Bob", "Bram", "Ada"])


def test_a_regular_stands_in_for_somebody_silent_until_they_are_back(inn):
    ann, bob = inn.gather("ann", "bob")
    bob.beats = False
    inn.wait(GRACE + 8)
    assert ann.table["seats"][1]["away"]
    ann.play()
    inn.wait(GONE_SECONDS)
    assert (ann.names[1], ann.table["seats"][1]["stand_in"]) == ("Cleo", True)
    assert "seconds_left" not in ann.table
    bob.beats = True
    inn.wait(2)
    assert (ann.names[1], ann.table["seconds_left"]) == ("Bob", SECONDS)


def test_somebody_who_keeps_missing_turns_must_ask_for_their_seat_back(inn):
    ann, bob = inn.gather("ann", "bob")
    for wait in SECONDS + 4, SECONDS + 4:
        ann.play()
        inn.wait(wait)
    inn.wait(4)
    assert (ann.table["turn"], bob.table["seats"][1]["stand_in"]) == (3, True)
    bob.send("join", code=bob.table["code"])
    assert ann.names[1] == "Bob"


def test_when_all_have_gone_the_table_waits_and_the_first_back_waits_a_while(inn):
    ann, bob = inn.gather("ann", "bob")
    ann.play(), bob.play()
    ann.beats = bob.beats = False
    inn.wait(GRACE + 10)
    turn = ann.table["turn"]
    inn.now += 86_400
    inn.sweep()
    ann.beats = True
    inn.wait(10)
    assert (ann.table["turn"], ann.names[:2]) == (turn, ["Ann", "Bob"])


def test_a_host_who_has_gone_hands_over_but_keeps_their_seat(inn):
    ann, bob = inn.gather("ann", "bob", start=False)
    ann.beats = False
    inn.wait(GRACE + GONE_SECONDS + 4)
    assert bob.send("start") is None
    ann.send("join", code=bob.table["code"])
    assert (ann.table["seat"], bob.names[0]) == (0, "Ann")


@pytest.mark.parametrize(("start", "name"), [(False, ""), (True, "Cleo")])
def test_somebody_who_leaves_takes_their_chat_and_the_last_takes_the_table(inn, start, name):
    ann, bob = inn.gather("ann", "bob", start=start)
    ann.send("chat", text="Must dash"), bob.send("chat", text="Bye")
    ann.send("leave")
    assert (bob.names[0], stored_chat(inn)) == (name, ["Bye"])
    assert start or bob.table["host"] == 1
    code = bob.table["code"]
    bob.send("leave")
    assert (ann.send("join", code=code), stored_chat(inn)) == ("no-table", [])


def test_a_table_waits_for_somebody_silent_once_the_others_have_left(inn):
    ann, bob = inn.gather("ann", "bob")
    bob.beats = False
    inn.wait(GRACE + GONE_SECONDS + 4)
    turn = ann.table["turn"] + 1  # since the stand-in has played this one
    assert ann.table["seats"][1]["stand_in"]
    ann.send("leave")
    inn.wait(SECONDS + 2)
    assert (bob.table["phase"], bob.table["turn"], bob.names[1]) == ("playing", turn, "Bob")


def test_a_stand_in_wins_nothing_for_anybody(inn):
    ann, bob = inn.gather("ann", "bob")
    bob.beats = False
    inn.wait(GRACE + GONE_SECONDS + 4)
    finish(ann)
    assert 1 in bob.table["result"]["winners"]
    assert (ann.hero.coins > 0, bob.hero.coins) == (True, 0)


def test_a_replay_names_whoever_played_each_move(inn):
    ann, bob, cat = inn.gather("ann", "bob", "cat")
    for guest in ann, bob, cat:
        guest.play()
    cat.send("leave")
    bob.beats = False
    inn.wait(GRACE + GONE_SECONDS + 4)
    bob.send("join", code=ann.table["code"])
    ann.play()
    finish(ann, bob)
    replay = ann.worker.service.replay(ann.ref, ann.table["code"])
    names = [[seat.name for seat in replay.lineups[step.lineup]] for step in replay.steps]
    assert [name for name, _ in groupby(row[1] for row in names)] == ["Bob", "Cleo", "Bob"]
    assert all(row[1] == "Bob" for row, step in zip(names, replay.steps, strict=True) if step.view.turn == 1)
    first, last = replay.lineups[0][2], replay.lineups[-1][2]
    assert (first.regular, last.regular) == (None, "bram") and first.name != "Cat" and first.look


def test_friends_with_no_regular_play_for_nothing(inn):
    guests = inn.gather("ann", "bob", "cat", "dan")
    finish(*guests)
    assert [(guest.table["result"]["winners"], guest.hero.coins) for guest in guests] == [([0, 1, 2, 3], 0)] * 4


def test_they_play_again_together_under_the_same_names(inn):
    ann, bob = inn.gather("ann", "bob")
    finish(ann, bob)
    bob.send("again"), bob.send("again")
    assert ann.table["seats"][1]["again"] and "next" not in ann.table
    bob.send("join", code=bob.table["next"])
    assert bob.table["phase"] == "gathering"
    ann.send("again")
    ann.send("join", code=ann.table["next"])
    assert (bob.table["phase"], bob.names) == ("playing", ["Ann", "Bob", "Ada", "Bram"])


def test_somebody_too_late_for_the_next_game_gets_a_table_of_their_own(inn):
    ann, bob = inn.gather("ann", "bob")
    finish(ann, bob)
    ann.send("again"), ann.send("join", code=ann.table["next"]), ann.send("start")
    bob.send("again")
    assert bob.send("join", code=bob.table["next"]) is None
    assert (bob.table["phase"], ann.names[1]) == ("gathering", "Ada")


def test_each_friend_is_told_of_a_game_that_can_no_longer_be_read_and_its_clock_stops(inn):
    ann, bob = inn.gather("ann", "bob")
    with inn.engine.begin() as connection:
        connection.execute(matches.update().values(state=b"{}"))
    ann.send("sit", game="ambition")
    assert [guest.send("room").games[0].unreadable for guest in (ann, bob)] == [False, True]
    with inn.engine.connect() as connection:
        assert count_timed(connection, "ambition") == 0


def test_chat_is_one_plain_line_of_limited_length(inn):
    ann, bob = inn.gather("ann", "bob", start=False)
    assert [ann.send("chat", text=text) for text in (" \n", "x" * (LONGEST_CHAT + 1))] == ["malformed", "oversized"]
    ann.send("chat", text=" <b>{other}</b>\n\u202e[gold]\0é ")
    assert bob.table["chat"] == [{"id": 1, "seat": 0, "text": "<b>{other}</b> [gold]é"}]


def test_only_the_last_lines_are_kept(inn):
    (ann,) = inn.gather("ann", start=False)
    for number in range(KEPT_LINES + 1):
        ann.send("chat", text=str(number))
    assert stored_chat(inn) == [str(number) for number in range(1, KEPT_LINES + 1)]


def test_a_player_has_only_so_many_unfinished_tables(inn, monkeypatch):
    monkeypatch.setattr(service, "MOST_UNFINISHED", 1)
    (ann,) = inn.gather("ann")
    assert ann.send("sit", game="ambition") == "too-many-tables"


@pytest.mark.parametrize("is_over", [False, True])
def test_deleting_a_player_leaves_nothing_of_them_at_the_table(inn, is_over):
    ann, bob = inn.gather("ann", "bob")
    ann.send("chat", text="Secret"), ann.send("learn", game="ambition", lesson="cards")
    if is_over:
        finish(ann, bob)
    with inn.engine.connect() as connection:
        assert count_data(connection, "ann").tables == 1
    ann.worker.service.runner.forget("ann")
    with inn.engine.begin() as connection:
        erase(connection, "ann")
    inn.sweep()
    assert (bob.names[0], bob.table["chat"]) == ("Blue" if is_over else "Cleo", [])
    finish(bob)
    with inn.engine.connect() as connection:
        assert "ann" not in stored_players(connection)


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_table_goes_on_without_somebody_whom_a_restored_backup_has_erased(inn, has_begun):
    _, bob = inn.gather("ann", "bob", start=has_begun)
    with inn.engine.begin() as connection:
        erase(connection, "ann")
    bob.send("join", code=bob.table["code"])
    assert has_begun or bob.send("start") is None
    bob.play()
    assert (bob.table["turn"], bob.table["seats"][0].get("stand_in")) == (2, None)
