"""Playing alone with the regulars, and what it earns."""

import pytest

from tests.support.folders import changed, write
from tests.support.tavern import COINS, kind_move, tavern_files
from webapp.catalog.live_content import LiveContent
from webapp.game.turn import RefusalError
from webapp.play.tavern import service
from webapp.store.matches.tables import matches, seats, steps


def test_a_newcomer_sits_down_and_is_greeted(inn):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition", seat=1, regulars=["dot"])
    assert ann.names == ["Dot", "Red", "Ada", "Bram"]
    assert ann.table["waiting_for"] == [1]
    assert [(event["seat"], event["text"]) for event in ann.events] == [(n, "Evening, Red.") for n in (0, 2, 3)]


def test_the_game_waits_and_any_device_goes_back_to_it(inn):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition")
    ann.play()
    left = ann.table
    assert "seconds_left" not in left
    assert ann.send("room").games[0].unfinished == left["code"]
    inn.now += 90 * 86_400
    inn.sweep()
    phone = inn.guest("ann", inn.new_worker())
    phone.send("sit", game="ambition")
    assert phone.table == left | {"events": []}


def test_two_tabs_each_hear_every_event_once(inn):
    tabs = inn.guest("ann"), inn.guest("ann")
    for tab in tabs:
        tab.send("sit", game="ambition")
    stale = kind_move(tabs[1].table)
    tabs[0].play()
    assert tabs[1].send(**stale) == "not-now"
    tabs[1].play()
    for tab in tabs:
        assert [event["turn"] for event in tab.events if event["type"] == "turn"] == [1, 2]


def test_leaving_throws_the_game_away_in_every_tab(inn):
    tabs = inn.guest("ann"), inn.guest("ann")
    for tab in tabs:
        tab.send("sit", game="ambition")
    code = tabs[0].table["code"]
    assert tabs[0].send("leave").games[0].unfinished is None
    assert tabs[1].table is None
    assert tabs[1].send("join", code=code) == "no-table"


def test_nobody_else_can_join_it_or_chat_at_it(inn):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition")
    assert inn.guest("bob").send("join", code=ann.table["code"]) == "no-table"
    assert ann.send("chat", text="Hello") == "not-now"
    ann.send("say", phrase="hello")
    assert ann.table["chat"] == [{"id": 1, "seat": 0, "text": "Hello, all."}]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ({"type": "sit", "game": "chess"}, "no-table"),
        ({"type": "sit", "game": "ambition", "invite": True, "seat": -1}, "malformed"),
        ({"type": "sit", "game": "ambition", "invite": True, "regulars": ["uncle"]}, "malformed"),
        ({"type": "join", "code": "no\0table"}, "no-table"),
        ({"type": "move", "turn": 1, "move": {"type": "fly"}}, "malformed"),
        ({"type": "say", "phrase": "rude"}, "malformed"),
        ({"type": "rename", "name": "x" * 21}, "bad-name"),
        ({"type": "learn", "game": "ambition", "lesson": "nope"}, "malformed"),
        ({"type": "start"}, "not-now"),
        ({"type": "again"}, "not-now"),
    ],
)
def test_a_bad_command_changes_nothing(inn, command, reason):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition")
    before = ann.table | {"events": []}
    assert ann.send(**command) == reason
    ann.send("join", code=before["code"])
    assert ann.table == before


def test_wins_are_paid_once_and_the_coins_run_out(inn):
    ann = inn.guest("ann")
    results = [ann.win_alone() for _ in range(3)]
    ann.send("join", code=ann.table["code"])
    inn.wait(4)
    assert [result["coins"] for result in results] == [*COINS, 0]
    assert [len(result["items"]) for result in results] == [1, 1, 0]
    assert [[rosette["name"] for rosette in result["rosettes"]] for result in results] == [[], ["Twice"], []]
    assert (ann.hero.coins, ann.hero.count("plume"), ann.hero.count("charm")) == (sum(COINS), 1, 1)
    listing = ann.send("room").games[0]
    assert (listing.wins, listing.coins) == (3, 0)


def test_a_lost_prize_is_won_again_unless_it_could_be_sold(inn):
    ann = inn.guest("ann")
    ann.win_alone(), ann.win_alone()
    games = ann.worker.service.games
    save, state = games.load(ann.ref)
    state.hero.items = [item for item in state.hero.items if item not in ("plume", "charm")]
    games.saves.commit(ann.ref, save, state)
    ann.win_alone()
    assert (ann.hero.count("plume"), ann.hero.count("charm")) == (1, 0)


def test_a_loss_earns_nothing(inn):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition")
    while ann.table["phase"] == "playing":
        ann.send("move", turn=ann.table["turn"], move={"type": "play", "card": "quandary", "way": "me"})
    assert ann.table["result"]["winners"] == [1, 2, 3]
    assert [event["text"] for event in ann.events[-3:]] == ["Home!"] * 3
    assert (ann.hero.coins, ann.send("room").games[0].wins) == (0, 0)


def test_a_draft_server_keeps_its_tables_and_wins_apart(inn):
    drafted = inn.guest("ann", inn.new_worker(draft=True))
    drafted.win_alone()
    live = inn.guest("ann")
    assert live.send("room").games[0].wins == 0
    assert live.send("join", code=drafted.table["code"]) == "no-table"


def test_a_replay_ends_as_the_game_did(inn):
    ann = inn.guest("ann")
    ann.win_alone()
    with ann.worker.service.viewer(ann.ref, ann.table["code"]) as viewer:
        replay, last = viewer.replay(), viewer.view(None, inn.now)
    assert (replay.steps[0].view.turn, replay.steps[-1].view, replay.winners) == (1, last.view, last.result.winners)


def test_old_games_are_cleared_away(inn, monkeypatch):
    monkeypatch.setattr(service, "KEPT_FINISHED", 1)
    ann, codes = inn.guest("ann"), []
    for _ in range(3):
        inn.now += 1
        ann.win_alone()
        codes.append(ann.table["code"])
    assert [ann.send("join", code=code) for code in codes] == ["no-table", None, None]


@pytest.mark.parametrize(
    "damage",
    [
        matches.update().values(state=b'{"from": "another release"}'),
        matches.update().values(terms=b'{"rules": {}}'),
        seats.update().values(details={"look": 7}),
    ],
    ids=["state", "rules", "seats"],
)
def test_a_game_that_can_no_longer_be_read_is_logged_once_and_told_of_until_the_next(inn, caplog, damage):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition")
    old = ann.table["code"]
    with inn.engine.begin() as connection:
        connection.execute(damage)
    listing = ann.send("room").games[0]
    assert (listing.unreadable, listing.unfinished, ann.send("join", code=old)) == (True, None, "table-unreadable")
    ann.send("sit", game="ambition")
    ann.play()
    assert not ann.send("leave").games[0].unreadable
    assert ann.send("join", code=old) == "table-unreadable"
    (logged,) = caplog.messages
    assert logged.startswith(f"The ambition table {old} cannot be read: ")
    ann.worker.service.runner.forget("ann")


def test_a_replay_whose_moves_can_no_longer_be_read_is_refused_and_logged(inn, caplog):
    ann = inn.guest("ann")
    ann.win_alone()
    with inn.engine.begin() as connection:
        connection.execute(steps.update().values(move=b'{"type": "fly"}'))
    with pytest.raises(RefusalError, match="table-unreadable"):
        ann.worker.service.replay(ann.ref, ann.table["code"])
    assert ann.table["code"] in caplog.text


def test_a_lesson_is_remembered(inn):
    ann, texts = inn.guest("ann"), inn.workers[1].service.texts
    for _ in range(2):
        ann.send("learn", game="ambition", lesson="cards")
    assert (texts(ann.ref, "ambition").learnt, texts(inn.guest("bob").ref, "ambition").learnt) == (("cards",), ())


def test_an_edit_changes_the_words_at_once_but_not_the_rules_of_a_game_under_way(inn, tmp_path):
    ann = inn.guest("ann")
    ann.send("sit", game="ambition")
    files = changed(tavern_files(), ("tavern/ambition.json", "rules", "goal"), 90)
    inn.content = LiveContent(write(tmp_path / "edited", changed(files, ("characters/ada.json", "name"), "Adele")))
    later, bob = (inn.guest(name, inn.new_worker()) for name in ("ann", "bob"))
    for guest in later, bob:
        guest.send("sit", game="ambition")
    assert (later.table["view"]["goal"], bob.table["view"]["goal"], later.names[1]) == (40, 90, "Adele")
