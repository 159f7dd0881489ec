"""The measure of stalls."""

from webapp.web.ops.stalls import WINDOW_SECONDS, StallMonitor


def test_the_longest_stall_is_that_of_the_last_minute():
    monitor = StallMonitor()
    for now, stall in enumerate((0.002, 0.3, 0.04, 0.001)):
        monitor.record(now, stall)
    assert monitor.longest == 0.3
    monitor.record(1.5 + WINDOW_SECONDS, 0.001)
    assert monitor.longest == 0.04
    assert monitor.counts == [3, 0, 1, 0, 0, 1, 0, 0]
