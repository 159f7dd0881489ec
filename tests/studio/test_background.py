"""The balance table and the check, worked out in child processes."""

from tests.support.folders import sample, write
from tests.support.worlds import encounter, enemy, road, world
from webapp.catalog.live_content import LiveContent
from webapp.studio.background import BackgroundJob
from webapp.studio.balance.bands import encounters, measure_encounter
from webapp.studio.balance.cache import BalanceCache
from webapp.studio.live_check import LiveCheck


def game(**bear):
    enemies = {"slime": enemy(health=2), "bear": enemy(health=3) | bear}
    return world(road(start={}, pond=encounter("slime"), den=encounter("bear")), enemies=enemies)


def test_only_the_fights_that_an_edit_changed_are_worked_out_again_and_keep_their_figures_from_before():
    first, edited = game(), game(health=5)
    ledger = BalanceCache(first)
    assert [entry.now for entry in ledger.entries()] == [None, None]
    ledger.work.listener.join()
    assert [entry.now for entry in ledger.entries()] == [
        measure_encounter(first, meeting) for meeting in encounters(first)
    ]

    ledger.notice(edited)
    ledger.notice(game(health=5, name="Bruin"))  # which changes no fight, and so hides no edit
    slime, bear = ledger.entries()
    assert (slime.changed, bool(slime.now), bear.changed, bear.now, ledger.waiting) == (False, True, True, None, 1)
    ledger.work.listener.join()
    bear = ledger.entries()[1]
    assert (bear.before, bear.now) == (measure_encounter(first, bear.meeting), measure_encounter(edited, bear.meeting))

    ledger.notice(first)
    assert (ledger.entries()[1].now, ledger.waiting) == (bear.before, 0)


def test_an_edit_replaces_the_check_that_is_under_way(tmp_path):
    live_content = LiveContent(write(tmp_path, sample()))
    inspector = LiveCheck(live_content)
    assert inspector.findings().checking
    write(tmp_path, {"scenes/spin.json": {"steps": [{"label": "again"}, {"jump": "again"}]}})
    assert live_content.refresh() and inspector.findings().checking
    inspector.work.listener.join()
    found = inspector.findings()
    assert not found.checking and "scenes/spin.json" in [fault.file for fault in found.faults]


def test_work_that_breaks_down_says_so():
    work = BackgroundJob(range, "three", print)
    work.listener.join()
    assert work.failed
