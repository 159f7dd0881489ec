"""The variables that hosting platforms set."""

import pytest

from webapp.web.settings import Settings, SettingsError

PLATFORM = {"PORT": "5123", "DATABASE_URL": "postgres://db.test/sss", "REDIS_URL": "redis://queue.test"}


def settings(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    found = Settings.from_environment()
    return found.host, found.port, found.database, found.redis


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({}, ("0.0.0.0", 5123, "postgres://db.test/sss", "redis://queue.test")),
        ({"SSS_HOST": "::1", "SSS_DATABASE": "sqlite:///a.db"}, ("::1", 5123, "sqlite:///a.db", "redis://queue.test")),
        ({"SSS_PORT": "81", "REDIS_URL": ""}, ("127.0.0.1", 81, "postgres://db.test/sss", "")),
        ({"SSS_DEV": "true", "REDIS_URL": ""}, ("127.0.0.1", 8000, "postgres://db.test/sss", "")),
    ],
)
def test_a_platforms_variables_fill_in_for_our_own(monkeypatch, own, expected):
    assert settings(monkeypatch, **PLATFORM | own) == expected


@pytest.mark.parametrize("port", ["http", "70000", "-1"])
def test_a_wrong_port_is_named(monkeypatch, port):
    with pytest.raises(SettingsError, match=r"^PORT"):
        settings(monkeypatch, PORT=port)


@pytest.mark.parametrize("sites", ["*", "https:", "https://*", "https://*.io", "itch.io", "https://a.test;script-src"])
def test_only_named_sites_may_embed(sites):
    with pytest.raises(SettingsError, match="--embed-sites"):
        Settings(embed_sites=sites)
