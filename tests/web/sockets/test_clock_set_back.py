"""A host's clock that is set back costs a duellist nothing."""

import time

import pytest

from tests.support.tourney import write_tourney
from webapp.store.db.clock import SharedClock
from webapp.web.app import create_app
from webapp.web.settings import Settings

HOUR = 3600


@pytest.fixture
def app(tmp_path):
    content = str(write_tourney(tmp_path / "content"))
    return create_app(Settings(content=content, database=f"sqlite:///{tmp_path / 'saves.db'}"))


def test_timers_and_rate_limits_run_on_and_a_new_worker_agrees(app, monkeypatch):
    sockets, orders = app.extensions["sockets"], []
    for _ in range(2):
        browser = app.test_client()
        browser.get("/")
        tab = sockets.io.test_client(app, flask_test_client=browser)
        orders.append(lambda kind, tab=tab, **keys: tab.emit("duel", {"type": kind, **keys}, callback=True))
    duel = [order("search", on=True) for order in orders][1]["offer"]["id"]
    for order in orders:
        order("reply", offer=duel, accept=True)
    ann = orders[0]
    for _ in range(20):
        ann("dismiss")

    wall, steady = time.time, time.monotonic
    monkeypatch.setattr(time, "time", lambda: wall() - HOUR)
    monkeypatch.setattr(time, "monotonic", lambda: steady() + 2)
    sockets.matches.sweep()
    assert ann("dismiss")["duel"]["ms"] < 16_500
    assert ann("run", duel=duel)["duel"]["result"]["cause"] == "ran"
    assert SharedClock(sockets.service.saves.engine)() > wall() - HOUR / 2
