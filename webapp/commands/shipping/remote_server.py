"""Requests to a running server's studio, with the designer's key."""

import os
import re
import sys
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import click
from msgspec import MsgspecError, json

from webapp.commands.options import printable
from webapp.commands.shipping.server_url import is_loopback

SILENCE_SECONDS = 60
LARGEST_ANSWER = 4 * 1024**2  # bytes


def read_key() -> str:
    """Takes the key from SSS_KEY, a prompt or stdin. A flag would leave it in the shell's history."""
    key = os.environ.get("SSS_KEY") or (
        click.prompt("The server's key, from `sss key` there", hide_input=True, err=True)
        if sys.stdin.isatty()
        else sys.stdin.readline()
    )
    if not re.fullmatch("[0-9a-f]{64}", key.strip()):
        raise click.ClickException(
            "that is not a key. Give what `sss key` prints on the server, in SSS_KEY or on stdin"
        )
    return key.strip()


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """Follows none, since the key would go along."""


class RemoteServer:
    def __init__(self, url: str, key: str) -> None:
        self.url = url
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json", "User-Agent": "sss"}
        # A proxy only tunnels https, but it would read the key in plain http.
        self._opener = build_opener(_NoRedirects, ProxyHandler({} if is_loopback(url) else None))

    def ask(self, path: str, body: object = None, *, answer: Any = object) -> Any:
        """Gets a path, or posts a body to it, and decodes the answer as that type. Raises `ClickException`."""
        request = Request(self.url + path, None if body is None else json.encode(body), self._headers)
        try:
            with self._opener.open(request, timeout=SILENCE_SECONDS) as response:
                return json.decode(response.read(LARGEST_ANSWER), type=answer)
        except HTTPError as error:
            raise click.ClickException(printable(f"{self.url} {_explained(error)}")) from error
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise click.ClickException(printable(f"no answer from {self.url}: {cause}")) from error
        except (MsgspecError, UnicodeError) as error:
            raise click.ClickException(f"the answer from {self.url} was cut short, or is not a game's") from error


def _explained(error: HTTPError) -> str:
    if moved := error.headers.get("Location"):
        return f"redirects to {moved}. Give the game's own address."
    with suppress(MsgspecError, UnicodeError, OSError, HTTPException, KeyError):
        return f"refused: {json.decode(error.read(LARGEST_ANSWER), type=dict[str, str])['error']}"
    advice = " Is that the game's address, and is its release as new as this one?" if error.code == 404 else ""
    return f"answered {error.code} {error.reason}.{advice}"
