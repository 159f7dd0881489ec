import pytest

from webapp.store.database import open_database
from webapp.store.saves import Saves


@pytest.fixture
def saves(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path / 'saves.db'}")
    yield Saves(engine)
    engine.dispose()
