"""Renders pictures in a child process, because resvg would hold up every player for as long as it took."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

from flask import Response, abort

from webapp.catalog.loading.assets import Asset
from webapp.catalog.loading.binaries import Binary
from webapp.studio.background import BackgroundJob
from webapp.web.limits.post_limits import limit_rate

TIMEOUT_SECONDS = 20
FONT = "font"  # the id of the theme's font among the files

Assets = Mapping[str, Asset | Binary]
Files = frozenset[tuple[str, Asset | Binary]]  # by an id such as `ui/logo`; a cache can take them as its key
Result = TypeVar("Result")
_rendering = Lock()


def art_files(assets: Assets, wanted: set[str]) -> Files:
    """The wanted pictures, but for any that is too large to draw."""
    files = ((path.removeprefix("art/").rpartition(".")[0], file) for path, file in assets.items() if not file.excess)
    return frozenset(entry for entry in files if entry[0] in wanted)


def read_art(files: Files) -> dict[str, bytes]:
    return {name: file.body if isinstance(file, Asset) else file.path.read_bytes() for name, file in files}


@contextmanager
def render_slot() -> Iterator[None]:
    """Allows one picture at a time, so that a crowd of crawlers cannot start a crowd of processes."""
    limit_rate("120/minute")
    if not _rendering.acquire(timeout=TIMEOUT_SECONDS):
        abort(503)
    try:
        yield
    finally:
        _rendering.release()


def render_in_child(job: Callable[[Any], Iterable[Result]], arguments: object) -> Result:
    results: list[Result] = []
    child = BackgroundJob(job, arguments, results.append)
    child.listener.join(TIMEOUT_SECONDS)
    child.stop()
    return results[0] if results else abort(503)


def png_response(png: bytes) -> Response:
    return Response(png, mimetype="image/png", headers={"Cache-Control": "public, max-age=3600"})
