"""The Daily Riddle on the server: one scored try, midnight, streaks, and what stays secret."""

import json
import re
import shutil
from datetime import timedelta

import pytest

from tests.support.folders import sample, write
from tests.support.riddles import THURSDAY, Calendar, picks_that
from tests.web.account_device import Device, everything
from webapp.game.combat.history import decode
from webapp.store.riddles import RiddleRecord, RiddleTry, TryKey, riddle_record, store_round, stored_riddle
from webapp.web.app import create_app
from webapp.web.settings import Settings

DAY = timedelta(days=1)


def game(**riddle):
    files = sample()
    world = files[f"maps/{files['game.json']['world']}.json"]
    usual = {"stage": world["stage"], "tune": world["tune"], "kit": files["game.json"]["hero"]["gear"], "health": 3}
    week = [{"name": f"Day {number}", "hint": "A clue."} for number in range(1, 8)]
    stranger = next(file for file in files if file.startswith("enemies/")).removeprefix("enemies/")[:-5]
    return files | {"riddle.json": usual | {"stranger": stranger, "week": week} | riddle}


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture
def start(tmp_path, database, calendar, monkeypatch):
    """Starts a worker, by default on the one database."""
    monkeypatch.setattr("webapp.web.app.watch_for_restores", lambda *_: None)
    return lambda database=database, **riddle: create_app(
        Settings(content=str(write(tmp_path / "game", game(**riddle))), database=database)
    )


@pytest.fixture
def app(start):
    return start()


class Riddler(Device):
    def ask(self, action, day=THURSDAY, **body):
        return self.http.post(f"/daily/{action}", json={"day": str(day), **body}).json

    def page(self, path="/daily"):
        return json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', self.http.get(path).text)[1])

    def play(self, picks, day=THURSDAY, first_round=1):
        return [self.ask("pick", day, round=n, attack=pick) for n, pick in enumerate(picks, first_round)][-1]

    def finish(self, *results, day=THURSDAY):
        self.ask("begin", day)
        return self.play(picks_that(self.app, day, *results), day)

    @property
    def status(self):
        return self.http.get("/daily/status").json


def riddle_in(app, day=THURSDAY):
    Riddler(app).ask("begin", day)
    service = app.extensions["service"]
    with service.saves.engine.connect() as connection:
        return stored_riddle(connection, day, service.draft)


def test_a_newcomer_plays_with_no_save_and_a_campaign_is_left_alone(app):
    newcomer, ann = Riddler(app), Riddler(app, "Ann")
    before = ann.save
    assert newcomer.page()["state"] == "new"
    assert [each.finish("win")["state"] for each in (newcomer, ann)] == ["solved", "solved"]
    assert (newcomer.save.state, ann.save) == (None, before)


def test_the_result_has_the_rule_and_how_everyone_did(app):
    Riddler(app).finish("loss")
    Riddler(app).finish("win")
    Riddler(app).ask("begin")  # and never finishes
    result = Riddler(app).finish("loss", "win")["result"]
    assert (result["score"], result["scores"], result["streak"]) == (7, [1, 0, 0, 0, 0, 0, 0, 1, 1], 1)
    assert [line["when"] for line in result["rule"]][1:] == ["Otherwise:"]
    assert result["rule"][0]["when"].startswith("After it picks")


def test_nothing_of_the_rule_or_the_dice_is_sent_before_the_end(app, start, tmp_path):
    elsewhere = start(f"sqlite:///{tmp_path / 'other.db'}")
    here, there = Riddler(app), Riddler(elsewhere)
    assert riddle_in(app).seed != riddle_in(elsewhere).seed
    assert (here.page(), here.ask("begin"), here.status) == (there.page(), there.ask("begin"), there.status)
    midway = here.play(picks_that(app, THURSDAY, "win")[:-1])
    assert set(midway) == {"day", "today", "difficulty_name", "hint", "state", "step", "history", "rounds"}


def test_today_cannot_be_practised_until_the_scored_try_is_over(app):
    ann = Riddler(app)
    assert ann.ask("practise", picks=["sword"]) == {"refused": "not-now"}
    ann.ask("begin")
    assert ann.ask("practise", picks=["sword"]) == {"refused": "not-now"}
    scored = ann.finish("loss")
    practised = ann.ask("practise", picks=picks_that(app, THURSDAY, "win"))
    assert (practised["state"], practised["result"]["scores"]) == ("solved", scored["result"]["scores"])
    assert ann.ask("begin") == ann.page() == scored


@pytest.mark.parametrize("days", [1, 7, -366])
def test_other_days_are_refused(app, days):
    ann, day = Riddler(app), THURSDAY + days * DAY
    assert [ann.http.get(f"/daily/{day}{rest}").status_code for rest in ("", "/preview.png")] == [404, 404]
    answers = ann.ask("look", day), ann.ask("begin", day), ann.ask("practise", day, picks=[])
    assert all(set(answer) == {"refused"} for answer in (*answers, ann.play(["sword"], day)))


def test_a_past_day_is_only_practice(app, engine):
    ann, day = Riddler(app), THURSDAY - 3 * DAY
    before = everything(engine)
    assert ann.page(f"/daily/{day}")["practice"] and ann.ask("begin", day)["practice"]
    assert ann.play(["sword"], day)["stale"]
    assert len(decode(ann.ask("practise", day, picks=["sword", "shield"])["history"])) == 2
    assert everything(engine) == before


def test_bad_requests_change_nothing(app):
    ann = Riddler(app)
    ann.ask("begin")
    before = ann.play(["sword", "sword"])
    assert ann.ask("pick", round=3, attack="sword") == {"refused": "barred"}
    assert ann.ask("pick", round=3, attack="spoon") == ann.ask("look", "soon") == {"refused": "malformed"}
    assert ann.ask("pick", round=10**30, attack="sword").keys() & {"stale", "refused"}
    assert [ann.http.get(f"/daily/{day}").status_code for day in ("soon", "2027-02-30", "0001-01-01")] == [404] * 3
    assert ann.page() == before


def test_one_try_holds_across_tabs_devices_and_restarts(app, start, engine):
    ann = Riddler(app, "Ann")
    phone = Riddler(start()).join(ann)
    ann.ask("begin")
    first = ann.play(["sword"])
    assert phone.ask("begin") == phone.page() == first
    assert phone.play(["shield"]) == first | {"stale": True}
    with engine.begin() as connection:  # a worker that read the try before the first pick was stored
        assert not store_round(connection, TryKey(ann.ref.player, THURSDAY), RiddleTry(("shield",)))


def test_a_try_that_runs_past_midnight_counts_for_its_own_day(app, calendar):
    ann = Riddler(app)
    ann.ask("begin")
    picks = picks_that(app, THURSDAY, "win")
    ann.play(picks[:1])
    calendar.today += DAY
    assert (ann.page()["day"], ann.ask("practise", picks=[])) == (str(THURSDAY), {"refused": "not-now"})
    assert ann.play(picks[1:], first_round=2)["result"]["streak"] == 1
    assert (ann.page()["day"], ann.page()["state"]) == (str(calendar.today), "new")


def test_a_streak_that_yesterdays_try_can_still_save_is_not_shown_as_lost(app, calendar):
    ann = Riddler(app)
    ann.finish("win")
    calendar.today += DAY
    ann.ask("begin", calendar.today)
    calendar.today += DAY
    assert (ann.status["day"], ann.status["state"], ann.status["streak"]) == (ann.page()["day"], "playing", 1)
    calendar.today += DAY
    assert (ann.status["state"], ann.status["streak"]) == ("new", 0)


def test_an_abandoned_try_lapses_into_practice(app, calendar):
    ann = Riddler(app)
    ann.ask("begin")
    calendar.today += 2 * DAY
    assert (ann.page()["day"], ann.play(["sword"])["stale"]) == (str(calendar.today), True)
    assert ann.ask("practise", picks=[])["practice"]


def test_the_streak_counts_days_in_a_row(app, calendar, engine):
    ann, streaks = Riddler(app), []
    for results in ["win"], ["loss"], ["loss", "win"], None, ["win"]:
        before = ann.status["streak"]
        if results:
            ann.finish(*results, day=calendar.today)
        streaks.append((before, ann.status["streak"], ann.status["state"]))
        calendar.today += DAY
    assert streaks == [(0, 1, "solved"), (1, 2, "failed"), (2, 3, "solved"), (3, 3, "new"), (0, 1, "solved")]
    with engine.connect() as connection:
        assert riddle_record(connection, ann.ref.player, calendar.today) == RiddleRecord(3, 1, 3, 2)


def test_an_edit_does_not_change_a_riddle_that_is_being_played(app, start, calendar):
    before = riddle_in(app)
    edited = start(health=5, hearts=6)
    assert riddle_in(edited) == before
    assert Riddler(edited).finish("win")["result"]["score"] == 8
    calendar.today += DAY
    assert riddle_in(edited, calendar.today).health == 5


def test_a_backup_from_before_the_day_gives_the_same_riddle(start, tmp_path):
    first = start(f"sqlite:///{tmp_path / 'first.db'}")
    with first.extensions["service"].saves.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(tmp_path / "first.db", tmp_path / "copy.db")
    assert riddle_in(first) == riddle_in(start(f"sqlite:///{tmp_path / 'copy.db'}"))


def test_a_draft_server_has_a_riddle_and_scores_of_its_own(app, start):
    draft = start()
    draft.extensions["service"].draft = True
    Riddler(draft).finish("win")
    assert riddle_in(draft).seed != riddle_in(app).seed
    assert sum(Riddler(app).finish("win")["result"]["scores"]) == 1


def test_deleting_takes_the_tries(app, engine):
    ann = Riddler(app)
    ann.finish("win")
    assert ann.post("look")["holdings"]["riddles"] == 1
    ann.post("delete")
    assert everything(engine)["riddle_tries"] == []


def test_the_link_unfurls_and_stores_nothing(app, engine):
    before, crawler = everything(engine), app.test_client(use_cookies=False)
    page = crawler.get(f"/daily/{THURSDAY}").text
    assert 'og:description" content="Day 4. A clue.' in page
    picture = crawler.get(re.search(r'og:image" content="http://localhost(.*?)"', page)[1])
    assert picture.data.startswith(b"\x89PNG")
    assert crawler.get("/daily/status").json["state"] == "new"
    assert everything(engine) == before


def test_a_game_has_no_riddle_unless_it_asks(tmp_path):
    settings = Settings(content=str(write(tmp_path / "game", sample())), database=f"sqlite:///{tmp_path / 'saves.db'}")
    ann = Riddler(create_app(settings))
    assert [ann.http.get(path).status_code for path in ("/daily", "/daily/status")] == [404, 404]
    assert ann.http.post("/daily/begin", json={"day": str(THURSDAY)}).status_code == 404
