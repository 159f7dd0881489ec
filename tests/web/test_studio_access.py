"""Who may open the studio."""

import re

import pytest
from click.testing import CliRunner
from flask import Flask
from werkzeug.exceptions import Unauthorized

from tests.support.folders import sample, write
from webapp.cli import sss
from webapp.web.app import create_app
from webapp.web.settings import Settings
from webapp.web.studio.guard import GUESSES, Guard

PULSE, JUMP, KEY = "/studio/api/pulse", "/studio/api/jump", "/studio/api/key"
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


@pytest.fixture(scope="module")
def dev(folder):
    return start(folder, dev=True).test_client()


@pytest.fixture(scope="module")
def hosted(folder):
    return start(folder)


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_under_dev_this_machine_needs_no_key(dev, host):
    here = {"HTTP_HOST": host, "SERVER_PORT": "8000"}
    own = {"Origin": f"http://{host}", "Referer": f"http://{host}/studio", "Sec-Fetch-Site": "same-origin"}
    assert dev.get("/studio", environ_overrides=here).status_code == 200
    assert dev.post(JUMP, json={}, environ_overrides=here, headers=own).status_code == 200


@pytest.mark.parametrize(
    "trace",
    [
        ELSEWHERE,
        {"REMOTE_ADDR": ""},
        {"HTTP_HOST": "rebound.example"},
        {"HTTP_HOST": "localhost.rebound.example"},
        {"HTTP_HOST": "127.0.0.1.rebound.example"},
        {"HTTP_HOST": "localhost:9000"},  # a forwarded port
        {"HTTP_REFERER": "https://game.example/studio"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
        *(
            {f"HTTP_{name}": "127.0.0.1"}
            for name in ("FORWARDED", "X_FORWARDED_FOR", "X_FORWARDED_PROTO", "VIA", "X_REAL_IP", "CF_RAY")
        ),
    ],
    ids=str,
)
def test_any_trace_of_elsewhere_needs_the_key_even_under_dev(dev, folder, trace):
    assert dev.get(PULSE, environ_overrides=trace).status_code == 401
    assert dev.get(PULSE, environ_overrides=trace, headers=bearer(sss_key(folder))).status_code == 200


def test_locked_dev_asks_this_machine_too(folder):
    assert start(folder, dev=True, locked=True).test_client().get(PULSE).status_code == 401


def test_a_hosted_studio_answers_nothing_without_the_key_even_to_this_machine(hosted, folder):
    client = hosted.test_client()
    rules = [rule for rule in hosted.url_map.iter_rules() if rule.rule.startswith("/studio") and rule.rule != KEY]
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
    for path in JUMP, KEY:
        assert dev.post(path, json={}, headers=navigating).status_code == 403


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", None])
def test_what_a_form_could_send_is_refused(dev, kind):
    assert dev.post(JUMP, data="{}", content_type=kind).status_code == 415


def test_neither_the_studio_nor_its_key_page_can_be_framed_or_cached(dev, hosted):
    for headers in dev.get("/studio").headers, hosted.test_client().get("/studio").headers:
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert (headers["X-Frame-Options"], headers["Cache-Control"]) == ("DENY", "no-store")


def test_the_guard_serves_any_route(hosted, folder):
    guard, other = Guard(hosted.extensions["guard"].engine, trusts_this_machine=False), Flask(__name__)
    with other.test_request_context(headers=bearer(sss_key(folder))):
        guard.check()
    with other.test_request_context(), pytest.raises(Unauthorized):
        guard.check()
