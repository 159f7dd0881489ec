"""A test that asks for `database` or `engine` runs on SQLite under `make test`, and PostgreSQL under `test-cluster`."""

import pytest

from tests.support.services import Postgres, Redis
from webapp.play.hosting.data_folder import data_folder
from webapp.store.db.database import open_database


@pytest.fixture(scope="session", autouse=True)
def away_from_real_saves(tmp_path_factory):
    """Default databases go to a temporary folder, for wider fixtures and for child processes too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        for variable in ("SSS_DATABASE", "SSS_CONTENT", "SSS_KEY", "DATABASE_URL", "REDIS_URL", "PORT"):
            patch.delenv(variable, raising=False)
        if not data_folder().is_relative_to(tmp_path_factory.getbasetemp()):  # the system ignores XDG's variables
            patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        assert data_folder().is_relative_to(tmp_path_factory.getbasetemp())
        yield


@pytest.fixture(scope="session")
def postgres():
    """It is shared, so a test that stops one must start its own. So is `redis`."""
    with Postgres(fsync="off") as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    with Redis() as service:
        yield service


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def database(request, tmp_path):
    """The URL of an empty one."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'saves.db'}"
    return request.getfixturevalue("postgres").fresh()


@pytest.fixture
def engine(database):
    engine = open_database(database)
    yield engine
    engine.dispose()
