"""/metrics on real servers."""

import os
import signal
import time

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.play.games import SIGN, write_skirmish
from tests.support.hosted import hosted
from tests.support.services import Postgres
from tests.support.tourney import write_tourney
from tests.web.sockets.test_duels import begin
from tests.web.visitor import Visitor
from webapp.store.db.database import open_database
from webapp.store.playtest.designer_key import designer_key
from webapp.web.ops.metrics import POST_SECONDS, STALE_SECONDS


def key_of(database):
    key = designer_key(engine := open_database(database))
    engine.dispose()
    return key


def ask(server, key):
    return Visitor(server.port).get("/metrics", headers={"Authorization": f"Bearer {key}"})


def scrape(server, key):
    """Gives a function that lists the values of the samples with a name and some labels."""
    (answer := ask(server, key)).raise_for_status()
    samples = [sample for family in text_string_to_metric_families(answer.text) for sample in family.samples]
    return lambda name, **labels: [
        it.value for it in samples if it.name == name and labels.items() <= it.labels.items()
    ]


def test_the_designers_key_opens_figures_of_what_has_happened(tmp_path):
    key = key_of(database := f"sqlite:///{tmp_path / 'saves.db'}")
    with hosted(tmp_path / "log", database=database, content=write_tourney(tmp_path / "content")) as server:
        visitor = Visitor(server.port)
        tab, _second = visitor.open_tab(), visitor.open_tab()
        for version in (0, 0, 0):
            tab.send(version, {"type": "new-game"})
        _duel = begin(server)
        assert visitor.get("/metrics").status_code == ask(server, "wrong").status_code == 401
        visitor.http.post(f"http://127.0.0.1:{server.port}/share")
        values = scrape(server, key)
    assert (values("sss_players"), values("sss_tabs"), values("sss_duels")) == ([3], [4], [1])
    assert values("sss_commands_total", outcome="obeyed") + values("sss_commands_total", outcome="stale") == [1, 2]
    assert values("sss_command_seconds_count") == values("sss_command_seconds_bucket", le="5.0") == [3]
    assert values("sss_refusals_total", guard="malformed") == [1]
    assert values("sss_http_responses_total", status="401") == [2]
    assert values("process_resident_memory_bytes")[0] > 10**7


@pytest.mark.cluster
def test_any_worker_answers_for_all_that_live_and_through_an_outage(redis, tmp_path):
    with Postgres(fsync="off") as postgres:
        key = key_of(database := postgres.fresh())
        settings = {"database": database, "redis": redis.url, "content": write_skirmish(tmp_path / "content")}
        with hosted(tmp_path / "log", **settings) as first, hosted(tmp_path / "log", **settings) as second:
            tabs = [Visitor(server.port).open_tab() for server in (first, second, second)]
            for tab in tabs:
                tab.send(0, SIGN)
            time.sleep(2 * POST_SECONDS)
            for server in (first, second):
                assert sorted(scrape(server, key)("sss_commands_total", outcome="obeyed")) == [1, 2]

            os.killpg(second.process.pid, signal.SIGKILL)
            postgres.stop()
            time.sleep(STALE_SECONDS + 1)
            values = scrape(first, key)
            assert (values("sss_players"), values("sss_database_up"), values("sss_duels")) == ([1], [0], [])
            assert ask(first, "wrong").status_code == 503
