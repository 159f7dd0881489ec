"""Who may open the studio."""

import re

import pytest
from click.testing import CliRunner
from flask import Flask
from werkzeug.exceptions import Unauthorized

from tests.support.folders import sample, write
from tests.support.studio import designer_client
from webapp.cli import sss
from webapp.store.playtest import designer_key
from webapp.web.app import create_app
from webapp.web.settings import Settings
from webapp.web.studio.access import GUESSES, StudioAccess

PULSE, JUMP, KEY = "/studio/api/pulse", "/studio/api/jump", "/studio/api/key"
LINK_PAGE, ENTER = "/studio/enter", "/studio/api/enter"
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("studio"), sample())


def start(folder, **settings):
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}", **settings))


def sss_key(folder, *flags):
    return CliRunner().invoke(sss, ["key", "--database", f"sqlite:///{folder / 'saves.db'}", *flags]).output.strip()


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.fixture
def dev(folder):
    return designer_client(start(folder, dev=True))


@pytest.fixture(scope="module")
def hosted(folder):
    return start(folder)


def test_a_token_lets_one_browser_in_on_any_worker(hosted, folder):
    token = designer_key.issue_token(hosted.extensions["guard"].engine)
    first, second = start(folder, dev=True).test_client(), hosted.test_client()
    assert first.post(ENTER, json={"token": token[:-1]}).status_code == 401
    assert first.get(PULSE, headers=bearer(token)).status_code == 401
    assert [client.post(ENTER, json={"token": token}).status_code for client in (first, second, first)] == [
        200,
        401,
        200,
    ]
    assert [client.get(PULSE).status_code for client in (first, second)] == [200, 401]


def test_a_token_ends_with_its_time_or_with_the_key(hosted, folder, monkeypatch):
    engine = hosted.extensions["guard"].engine
    replaced = designer_key.issue_token(engine)
    sss_key(folder, "--new")
    monkeypatch.setattr(designer_key, "TOKEN_MINUTES", -1)
    for token in replaced, designer_key.issue_token(engine):
        assert hosted.test_client().post(ENTER, json={"token": token}).status_code == 401


@pytest.mark.parametrize("is_dev", [True, False])
def test_the_studio_answers_nothing_without_the_key_even_to_this_machine(folder, is_dev):
    app = start(folder, dev=is_dev)
    client, ways_in = app.test_client(), (KEY, LINK_PAGE, ENTER)
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/studio") and rule.rule not in ways_in]
    answers = [
        client.open(re.sub("<.*?>", "1", rule.rule), method=method, json={})
        for rule in rules
        for method in rule.methods
    ]
    assert {answer.status_code for answer in answers} == {401}
    page = client.get("/studio").text
    assert 'type="password"' in page and sss_key(folder) not in page


def test_the_key_lets_a_browser_in_until_it_is_replaced(hosted, folder):
    client, key = hosted.test_client(), sss_key(folder)
    assert client.post(KEY, json={"key": "wröng"}).status_code == 401
    assert client.get(PULSE, query_string={"key": key}).status_code == 401
    assert client.post(KEY, json={"key": f" {key}\n"}).status_code == 200
    assert client.get(PULSE).status_code == 200
    with client.session_transaction() as session:
        assert key not in str(session)

    new = sss_key(folder, "--new")
    assert client.get(PULSE).status_code == client.get(PULSE, headers=bearer(key)).status_code == 401
    assert client.get(PULSE, headers=bearer(new)).status_code == 200


def test_a_guesser_must_wait_and_others_need_not(hosted, folder):
    guesser, right = hosted.test_client(), bearer(sss_key(folder))
    guesser.environ_base |= ELSEWHERE
    for _ in range(GUESSES.amount // 2):
        assert guesser.post(KEY, json={"key": "guess"}).status_code == 401
        assert guesser.get(PULSE, headers=bearer("guess")).status_code == 401
    refusal = guesser.get(PULSE, headers=right)
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "60")
    assert hosted.test_client().get(PULSE, headers=right).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_sites_can_link_to_it_and_nothing_else(dev, headers):
    navigating = headers | {"Sec-Fetch-Dest": "document"}
    assert dev.get("/studio", headers=navigating).status_code == 200
    assert dev.get(PULSE, headers=headers).status_code == 403
    for path in JUMP, KEY, ENTER:
        assert dev.post(path, json={}, headers=navigating).status_code == 403


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", None])
def test_what_a_form_could_send_is_refused(dev, kind):
    assert dev.post(JUMP, data="{}", content_type=kind).status_code == 415


def test_neither_the_studio_nor_its_key_page_can_be_framed_or_cached(dev, hosted):
    for headers in dev.get("/studio").headers, hosted.test_client().get("/studio").headers:
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert (headers["X-Frame-Options"], headers["Cache-Control"]) == ("DENY", "no-store")


def test_the_guard_serves_any_route(hosted, folder):
    guard, other = StudioAccess(hosted.extensions["guard"].engine), Flask(__name__)
    with other.test_request_context(headers=bearer(sss_key(folder))):
        guard.check()
    with other.test_request_context(), pytest.raises(Unauthorized):
        guard.check()
