import pytest

from tests.support.folders import sample, write
from webapp.web.app import create_app
from webapp.web.settings import Settings

LANGUAGES = ("fr", "pt_BR", "xx", "zh-Hans", "zh-Hant")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    write(folder / "content", sample() | {f"languages/{tag}.po": "" for tag in LANGUAGES})
    return create_app(Settings(database=f"sqlite:///{folder / 'saves.db'}", content=str(folder / "content")))


@pytest.mark.parametrize(
    ("accepted", "cookie", "language"),
    [
        ("", "", "en"),
        ("de", "", "en"),
        ("fr-CA,en;q=0.5", "", "fr"),
        ("de,pt;q=0.9,fr;q=0.8", "", "pt-BR"),
        ("en-GB,fr;q=0.9", "", "en"),
        ("zh-CN", "", "zh-Hans"),
        ("zh-TW", "", "zh-Hant"),
        ("*", "", "en"),
        ("fr;q=0", "", "en"),
        ("fr", "en", "en"),
        ("fr", "<gone>", "fr"),
    ],
)
def test_the_language_is_the_one_picked_or_else_the_browsers_nearest(app, accepted, cookie, language):
    client = app.test_client()
    client.set_cookie("language", cookie)
    assert f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": accepted}).text


def test_each_language_is_named_in_itself(app):
    names = app.test_client().get("/pack.json").json["languages"]
    assert list(names.values())[:4] == ["English", "Français", "Português (Brasil)", "xx"]
