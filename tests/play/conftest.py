import pytest

from tests.play.games import write_skirmish
from webapp.catalog.shelf import LiveContent
from webapp.play.table import CommandService
from webapp.store.saves import Saves


@pytest.fixture(scope="session")
def skirmish(tmp_path_factory):
    return LiveContent(write_skirmish(tmp_path_factory.mktemp("content")))


@pytest.fixture
def service(skirmish, engine):
    return CommandService(skirmish, Saves(engine), "secret")
