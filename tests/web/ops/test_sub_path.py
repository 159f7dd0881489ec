"""A game under a sub-path, and in another site's frame, as HTTP shows them. tests/browser plays both."""

import re
from pathlib import Path

import pytest

from tests.support.folders import sample, write
from webapp.store.playtest.designer_key import designer_key
from webapp.web.app import create_app
from webapp.web.settings import Settings

SITE, ROOT = "https://example.test", "/games/sss"
FRAMED = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site"}
CLIENT = Path(__file__).parents[3] / "static/src"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    where = {"content": str(write(home / "game", sample())), "database": f"sqlite:///{home / 'saves.db'}"}
    return create_app(Settings(public_url=SITE + ROOT, embed_sites="https://me.itch.io, https://*.itch.zone/", **where))


def pages(app, client, **options):
    """Every page whose route takes no argument."""
    paths = [rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments]
    paths = [path for path in [*paths, "/play/none", "/your-game/deleted"] if not re.search(r"\.png|/api/", path)]
    answers = {path: client.get(SITE + ROOT + path, follow_redirects=True, **options) for path in paths}
    return {path: answer for path, answer in answers.items() if answer.mimetype == "text/html"}


def test_every_page_points_only_under_the_root(app):
    client = app.test_client()
    urls = {
        url.removeprefix(SITE)
        for page in pages(app, client).values()
        for url in re.findall(rf'(?:href|src|content)="((?:{SITE})?/[^"]*)"', page.text)
    }
    manifest = client.get(f"{SITE}{ROOT}/manifest.webmanifest").json
    urls |= {manifest["id"], manifest["start_url"], manifest["scope"], *(icon["src"] for icon in manifest["icons"])}
    assert {f"{ROOT}/", f"{ROOT}/preview.png"} < urls
    assert [url for url in urls if not f"{url}/".startswith(f"{ROOT}/")] == []


def test_no_script_hands_the_browser_a_bare_path():
    bare = re.compile(
        r"""(?:\b(?:href|src) ?[:=] |\b(?:fetch|assign|open|Worker|sendBeacon|url)\(\s*|location.replace\()["'`]/"""
    )
    assert [file.name for file in CLIENT.rglob("*.[tc]s*") if bare.search(file.read_text())] == []


def test_a_proxy_may_pass_the_root_or_say_that_it_stripped_it(app):
    client = app.test_client()
    assert f"Path={ROOT}/;" in client.get(f"{ROOT}/").headers["Set-Cookie"]
    assert client.get("/", headers={"X-Forwarded-Prefix": ROOT}).status_code == 200
    assert client.get(f"{ROOT}?duel=abc").location == f"{ROOT}/?duel=abc"
    assert client.get(f"{ROOT}/private").location == f"{ROOT}/"
    assert client.get("/healthz").json == client.get(f"{ROOT}/healthz").json == {"ok": True}
    for outside in client.get("/"), client.get(f"{ROOT}-2/"):
        assert outside.status_code == 404 and "Set-Cookie" not in outside.headers


def test_the_named_sites_may_frame_every_page_but_the_studios(app):
    key = {"Authorization": f"Bearer {designer_key(app.extensions['service'].saves.engine)}"}
    for headers in {}, key:
        shown = pages(app, app.test_client(), headers=headers)
        assert {"/", "/studio/", "/studio/enter"} < shown.keys()
        for path, page in shown.items():
            ancestors = re.search("frame-ancestors ([^;]*)", page.headers["Content-Security-Policy"])[1]
            allowed = ("'none'", "DENY") if "studio" in path else ("https://me.itch.io https://*.itch.zone", None)
            assert (ancestors, page.headers.get("X-Frame-Options")) == allowed, path


def test_a_frames_cookie_is_apart_from_the_sites_own_and_no_use_to_the_framing_site(app):
    own, framed = app.test_client(), app.test_client()
    usual = own.get(f"{SITE}{ROOT}/").headers["Set-Cookie"].split("; ")
    partitioned = framed.get(f"{SITE}{ROOT}/", headers=FRAMED).headers["Set-Cookie"].split("; ")
    assert "SameSite=Lax" in usual and "Partitioned" not in usual
    assert {"SameSite=None", "Partitioned", "Secure", "HttpOnly"} < {*partitioned}
    assert usual[0].partition("=")[0] != partitioned[0].partition("=")[0]

    delete = f"{SITE}{ROOT}/your-game/delete"
    assert framed.post(delete, json={}, headers={"Origin": "https://me.itch.io"}).json == {"refused": "foreign"}
    assert "Partitioned" in framed.post(delete, json={}, headers={"Origin": SITE}).headers["Set-Cookie"]
