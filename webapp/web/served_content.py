"""Chooses the content that a server plays, and records the server's address for start links."""

from urllib.parse import urlsplit

from sqlalchemy import Engine

from webapp.catalog.live_content import LiveContent
from webapp.play.hosting.draft_content import DraftContent
from webapp.play.hosting.published_content import PublishedContent, folder_key, live_publication
from webapp.store.playtest.publications import Publications
from webapp.web.settings import Settings

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def content_for(settings: Settings, engine: Engine) -> LiveContent:
    if settings.dev:
        return DraftContent(settings.content_folder, Publications(engine))
    if settings.public_url:  # which is all that gunicorn's own command can tell of where it is
        announce(settings, engine, settings.public_url)
    return PublishedContent(settings.content_folder, Publications(engine))


def plays_a_publication(settings: Settings, engine: Engine) -> bool:
    """Whether published content is live, in which case the folder is only a draft and may be broken."""
    return not settings.dev and bool(live_publication(folder_key(settings.content_folder), Publications(engine)))


def announce(settings: Settings, engine: Engine, url: str) -> None:
    """Records this server's address. Start links lead to the `sss play` that started last."""
    if not settings.dev:
        parts = urlsplit(url)
        address = f"{parts.scheme}://localhost:{parts.port or 80}" if is_local(url) and not settings.public_url else url
        Publications(engine).announce(folder_key(settings.content_folder), address.rstrip("/"))


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in THIS_MACHINE
