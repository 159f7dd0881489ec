import pytest

from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content


@pytest.fixture(scope="session")
def campaign() -> Content:
    return load_catalog(SHIPPED_CONTENT).content
