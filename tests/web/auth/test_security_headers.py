"""The policy, cookies and origins, on every route."""

import re

import pytest

from tests.web.routes.test_sharing import Site, share
from webapp.store.playtest.designer_key import designer_key
from webapp.web.ops.proxy import is_our_origin


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("headers"), proxies=1)


def policy_of(answer):
    return dict(part.split(" ", 1) for part in answer.headers["Content-Security-Policy"].split("; "))


def test_every_kind_of_page_has_the_policy_with_a_nonce_of_its_own(site):
    client, key = site.visitor()[0], {"Authorization": f"Bearer {designer_key(site.service.saves.engine)}"}
    paths = "/", f"/play/{share(client)}", "/play/unknown", "/leaderboard", "/studio", "/nowhere", "/share"
    pages = [client.get(path) for path in paths] + [client.get("/studio", headers=key)]
    for page in pages:
        policy = policy_of(page)
        assert policy["script-src"] == "'self'" and "unsafe" not in policy["style-src"]
        assert {policy[name] for name in ("object-src", "base-uri", "form-action", "frame-ancestors")} == {"'none'"}
        assert (page.headers["Referrer-Policy"], page.headers["X-Content-Type-Options"]) == ("same-origin", "nosniff")
    assert len({policy_of(page)["style-src"] for page in pages}) == len(pages)


def test_a_file_may_do_nothing_of_its_own(site):
    client = site.app.test_client()
    for path in "/static/manifest.json", "/pack.json", "/content/0/art/ui/coin.svg", "/socket.io/":
        with client.get(path) as answer:
            assert (policy_of(answer)["default-src"], answer.headers["X-Content-Type-Options"]) == ("'none'", "nosniff")


def test_cookies_are_secure_under_https_and_only_there(site, tmp_path):
    def is_secure(site, **headers):
        return "Secure" in site.app.test_client().get("/", headers=headers).headers["Set-Cookie"].split("; ")

    assert is_secure(site, X_Forwarded_Proto="https") and not is_secure(site)
    assert is_secure(Site(tmp_path, public_url="https://game.example"))


@pytest.mark.parametrize(
    "foreign", [{"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}], ids=str
)
def test_no_route_takes_anything_from_another_site(site, foreign):
    client, key = site.visitor()[0], {"Authorization": f"Bearer {designer_key(site.service.saves.engine)}"}
    statuses = {
        rule.rule: client.open(
            re.sub("<.*?>", "1", rule.rule), method=method, json={}, headers=key | foreign
        ).status_code
        for rule in site.app.url_map.iter_rules()
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}
    }
    assert "/studio/api/key" in statuses and statuses == dict.fromkeys(statuses, 403)


@pytest.mark.parametrize(("public", "scheme"), [("https://game.example", "http"), ("", "https")])
def test_an_https_game_does_not_trust_its_own_name_over_http(public, scheme):
    environ = {"HTTP_HOST": "game.example", "wsgi.url_scheme": scheme}
    assert is_our_origin(public, "https://game.example", environ)
    assert not is_our_origin(public, "http://game.example", environ)
