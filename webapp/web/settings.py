"""How the server is set up. `sss play` hands its flags to gunicorn's workers as `SSS_*` variables."""

import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from webapp.folders import BUILT_CLIENT, SHIPPED_CONTENT


class SettingsError(Exception):
    """A setting is wrong. The message is one line for the host."""


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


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
    proxies: int = 0  # in front of the server, whose X-Forwarded headers are believed
    command_rate: int = 50  # a second, for each player; 0 for no limit
    new_players: int = 600  # an hour, from each address; 0 for no limit

    def __post_init__(self) -> None:
        if self.workers > 1 and not self.redis:
            raise SettingsError("several workers need --redis (SSS_REDIS), or tabs would not hear each other")
        if self.public_url and not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?/?", self.public_url):
            raise SettingsError("--public-url (SSS_PUBLIC_URL) is like https://game.example.org, with no path")
        if min(self.command_rate, self.new_players) < 0:
            raise SettingsError("SSS_COMMAND_RATE and SSS_NEW_PLAYERS are 0, for no limit, or more")

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {name[4:].lower(): value for name, value in os.environ.items() if name.startswith("SSS_") and value}
        given.setdefault("workers", os.environ.get("WEB_CONCURRENCY") or "1")  # gunicorn's own variable
        try:
            return msgspec.convert(given, cls, strict=False)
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
    def transports(self) -> list[str]:
        # Polling would need every request of a session to reach the same worker.
        return ["websocket"] if self.redis else ["websocket", "polling"]
