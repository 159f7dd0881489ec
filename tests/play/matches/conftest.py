import pytest

from tests.support.folders import sample, write
from tests.support.race import Track
from tests.support.worlds import item
from webapp.catalog.live_content import LiveContent


@pytest.fixture(scope="session")
def race_content(tmp_path_factory):
    return LiveContent(write(tmp_path_factory.mktemp("content"), sample() | {"items/plume.json": item("hat")}))


@pytest.fixture
def track(race_content, service):
    return Track(race_content, service.saves.engine)
