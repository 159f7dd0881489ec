"""The address of a running game, as a command takes it."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import click

from webapp.web.settings import PUBLIC_URL


def secure_url(_context: click.Context, _parameter: click.Parameter, url: str | None) -> str | None:
    """Checks that an address is https, or else on this machine. Returns it without a slash at its end."""
    if url is None:
        return None
    with suppress(ValueError):
        if PUBLIC_URL.fullmatch(url) and url.isascii() and urlsplit(url).port != 0:
            if not url.startswith("https://") and not is_loopback(url):
                raise click.BadParameter("must begin with https://, unless the game is on this machine")
            return url.removesuffix("/")
    raise click.BadParameter("must be the game's address, such as https://game.example.org")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
