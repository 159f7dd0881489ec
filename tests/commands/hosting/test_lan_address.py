"""What `sss play` tells the host about other people's phones."""

import ifaddr
import pytest
import segno

from webapp.commands.hosting.lan_address import print_addresses
from webapp.web.settings import Settings, SettingsError

HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}  # 1 is a dark module


@pytest.fixture(autouse=True)
def network(monkeypatch):
    held = ["127.0.0.1", "172.17.0.1", "169.254.3.3", ("fe80::1", 0, 2), "192.168.1.20"]
    adapters = [ifaddr.Adapter("card", "card", [ifaddr.IP(ip, 24, "card") for ip in held])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def shows_code_of(url, lines):
    rows = [tuple(HALVES[sign][half] for sign in line) for line in lines for half in (0, 1)]
    return rows[:-1] == list(segno.make_qr(url).matrix_iter(border=2))


def test_listening_everywhere_prints_the_home_networks_address_first_with_its_code(capsys):
    print_addresses(Settings(host="0.0.0.0"), 8000)
    first, second, *code = capsys.readouterr().out.splitlines()
    assert first.endswith("http://192.168.1.20:8000/") and second.endswith("http://172.17.0.1:8000/")
    assert shows_code_of("http://192.168.1.20:8000/", code)


def test_a_public_address_gets_the_code(capsys):
    print_addresses(Settings(public_url="https://game.test"), 8000)
    assert shows_code_of("https://game.test", capsys.readouterr().out.splitlines()[1:])


def test_a_server_for_this_machine_alone_invites_nobody(capsys):
    print_addresses(Settings(), 8000)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "url", ["game.test", "https://game.test/a/../b", "https://game.test/a;b", "https://game.test/?a", "ftp://game.test"]
)
def test_a_public_address_that_would_make_broken_links_is_refused(url):
    with pytest.raises(SettingsError, match="--public-url"):
        Settings(public_url=url)
