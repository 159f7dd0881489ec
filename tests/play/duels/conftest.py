import pytest

from tests.support.tourney import Tourney, write_tourney
from webapp.catalog.live_content import LiveContent


@pytest.fixture(scope="session")
def duel_content(tmp_path_factory):
    return LiveContent(write_tourney(tmp_path_factory.mktemp("content")))


@pytest.fixture
def tourney(duel_content, service):
    return Tourney(duel_content, service.saves.engine)


@pytest.fixture
def offered(tourney):
    """Two players on different workers."""
    return tourney.enter("ann"), tourney.enter("bob", level=3, worker=1)


@pytest.fixture
def duelling(tourney, offered):
    tourney.begin(*offered)
    return offered
