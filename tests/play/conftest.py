import pytest

from tests.play.games import write_skirmish
from webapp.catalog.live_content import LiveContent
from webapp.play.command_service import CommandService
from webapp.store.players.saves import Saves


@pytest.fixture(scope="session")
def skirmish(tmp_path_factory):
    return LiveContent(write_skirmish(tmp_path_factory.mktemp("content")))


@pytest.fixture
def service(skirmish, engine):
    return CommandService(skirmish, Saves(engine), "secret")
