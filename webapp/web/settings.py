"""How the server is set up. `sss play` hands its flags to gunicorn's workers as `SSS_*` variables."""

import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from webapp.folders import BUILT_CLIENT, SHIPPED_CONTENT

_HOST = r"([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?"
PUBLIC_URL = re.compile(rf"https?://{_HOST}(/(?a:[\w~-][\w.~-]*))*/?")
EMBEDDING_SITE = re.compile(r"https?://(\*\.[a-z\d-]+\.)?[a-z\d][a-z\d.-]*(:\d{1,5})?/?", re.IGNORECASE | re.ASCII)


class SettingsError(Exception):
    """A setting is wrong. The message is one line for the host."""


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def platform_defaults(given: Mapping[str, object]) -> dict[str, str]:
    """Reads the variables that hosting platforms set, for the settings that `given` leaves open."""
    defaults = {"database": os.environ.get("DATABASE_URL"), "redis": os.environ.get("REDIS_URL")}
    if os.environ.get("PORT") and "port" not in given and not given.get("dev"):
        if not re.fullmatch("[0-9]{1,5}", port := os.environ["PORT"]) or int(port) > 65535:
            raise SettingsError("PORT must be a number up to 65535")
        defaults |= {"port": port, "host": "0.0.0.0"}  # a platform's router is on another machine
    return {name: value for name, value in defaults.items() if value and name not in given}


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    content: str = str(SHIPPED_CONTENT)
    database: str = ""  # empty for the game's own
    redis: str = ""
    workers: int = 1
    dev: bool = False
    public_url: str = ""  # that links begin with
    embed_sites: str = ""  # that may show the game in a frame, apart by commas or spaces
    proxies: int = 0  # in front of the server, whose X-Forwarded headers are believed
    command_rate: int = 50  # a second, for each player; 0 for no limit
    new_players: int = 600  # an hour, from each address; 0 for no limit

    def __post_init__(self) -> None:
        if self.workers > 1 and not self.redis:
            raise SettingsError("several workers need --redis (SSS_REDIS), or tabs would not hear each other")
        if self.public_url and not PUBLIC_URL.fullmatch(self.public_url):
            raise SettingsError(
                "--public-url (SSS_PUBLIC_URL) is like https://game.example.org or https://example.org/game"
            )
        if not all(map(EMBEDDING_SITE.fullmatch, self.frame_ancestors)):
            raise SettingsError("--embed-sites (SSS_EMBED_SITES) is like https://you.itch.io,https://*.itch.zone")
        if min(self.command_rate, self.new_players) < 0:
            raise SettingsError("SSS_COMMAND_RATE and SSS_NEW_PLAYERS are 0, for no limit, or more")

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {name[4:].lower(): value for name, value in os.environ.items() if name.startswith("SSS_") and value}
        given.setdefault("workers", os.environ.get("WEB_CONCURRENCY") or "1")  # gunicorn's own variable
        return cls.from_given(given)

    @classmethod
    def from_given(cls, given: Mapping[str, object]) -> "Settings":
        """Takes what is not given from a hosting platform's variables, or else the defaults."""
        try:
            return msgspec.convert({**platform_defaults(given), **given}, cls, strict=False)
        except msgspec.ValidationError as error:
            raise SettingsError(f"an SSS_ variable is wrong: {error}") from error

    def as_environment(self) -> dict[str, str]:
        return {f"SSS_{name.upper()}": str(value) for name, value in asdict(self).items()}

    def check(self) -> None:
        """Raises `SettingsError` if the client is not built or Redis cannot be used."""
        if not (BUILT_CLIENT / "manifest.json").exists():
            raise SettingsError("the client is not built; run `make build`")
        if not self.redis:
            return
        try:
            from redis import Redis, RedisError
        except ImportError as error:
            raise SettingsError("--redis needs the redis package, which the `cluster` extra installs") from error
        try:
            with Redis.from_url(self.redis, socket_connect_timeout=3, socket_timeout=3) as connection:
                connection.ping()
        except (RedisError, TypeError, ValueError) as error:
            raise SettingsError(f"cannot use Redis: {error}") from error
        if not self.redis.startswith(("redis://", "rediss://")):  # Flask-SocketIO takes any other for another queue's
            raise SettingsError("--redis (SSS_REDIS) must begin with redis:// or rediss://")

    @property
    def content_folder(self) -> Path:
        return Path(self.content)

    @property
    def root(self) -> str:
        """The sub-path that the game is served under, such as `/games/sss`. Empty at the top of a site."""
        return urlsplit(self.public_url).path.rstrip("/")

    @property
    def frame_ancestors(self) -> list[str]:
        return [site.removesuffix("/") for site in self.embed_sites.replace(",", " ").split()]

    @property
    def transports(self) -> list[str]:
        # Polling would need every request of a session to reach the same worker.
        return ["websocket"] if self.redis else ["websocket", "polling"]
