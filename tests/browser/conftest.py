from contextlib import ExitStack

import pytest

from tests.support.server import Server
from tests.support.shipped import shipped
from tests.support.tab import DESKTOP, PHONE, Tab, chromium, violations


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(autouse=True)
def within_the_policy():
    violations.clear()
    yield
    assert violations == []


@pytest.fixture
def new_tab(browser, server):
    """Makes a new player's tab, by default on a phone that asks for reduced motion, which is quicker to draw."""
    with ExitStack() as contexts:

        def make(*, touch=True, on=server, motion=False, greeted=False, **options):
            options["reduced_motion"] = "no-preference" if motion else "reduce"
            context = contexts.enter_context(browser.new_context(**(PHONE if touch else DESKTOP) | options))
            return Tab(context, on, shipped(), touch=touch, greeted=greeted)

        yield make
