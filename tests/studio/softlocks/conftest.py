import pytest

from webapp.studio.softlocks import detection


@pytest.fixture
def by_parts_alone(monkeypatch):
    """Treats every game as too big to search whole."""
    monkeypatch.setattr(detection._Survey, "search_whole", lambda _: iter(()))
