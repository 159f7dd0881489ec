import pytest

from tests.support.folders import sample, write
from webapp.web.app import create_app
from webapp.web.settings import Settings

LANGUAGES = ("fr", "nb_NO", "pt_BR", "ru", "xx", "zh-Hans", "zh-Hant")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    write(folder / "content", sample() | {f"languages/{tag}.po": "" for tag in LANGUAGES})
    return create_app(Settings(database=f"sqlite:///{folder / 'saves.db'}", content=str(folder / "content")))


@pytest.mark.parametrize(
    ("accepted", "cookie", "language"),
    [
        ("", "", "en"),
        ("it", "", "en"),
        ("no", "", "nb-NO"),
        ("nn", "", "nb-NO"),
        ("nn,en;q=0.5", "", "en"),
        ("uk", "", "en"),
        ("es-MX", "", "es"),
        ("es-MX,es;q=0.9,en;q=0.5", "", "en"),
        ("en", "es", "es"),
        ("x-private,a,--,toolongtobeatag,fr;q=0.1", "", "fr"),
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
    assert list(names.values())[:6] == [
        "English",
        "Français",
        "Norsk bokmål (Norge)",
        "Português (Brasil)",
        "Русский",
        "xx",
    ]


@pytest.mark.parametrize("path", ["/", "/leaderboard", "/play/nowhere"])
def test_a_page_runs_right_to_left_in_such_a_language(app, path):
    assert '<html lang="ar" dir="rtl">' in app.test_client().get(path, headers={"Accept-Language": "ar-EG"}).text
