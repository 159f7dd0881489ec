"""Sends a checked folder to a running server, for `sss publish --to`."""

import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import click
from msgspec import Struct, json
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from webapp.catalog.game_id import earlier_id, game_id
from webapp.commands.options import printable, report
from webapp.commands.shipping.remote_server import RemoteServer
from webapp.web.publishing import messages
from webapp.web.publishing.messages import PATH, Commit, Offer, Published, Refused, Upload, hash_of

GOING_LIVE_SECONDS = 30


class _Pulse(Struct):
    content: str  # the hash of what the server plays


class Uploader:
    def __init__(self, server: RemoteServer, folder: Path) -> None:
        """Raises `ClickException` at once if the address, the key or the game is wrong."""
        self._server, self._folder, self._console = server, folder, Console(stderr=True)
        self._game_ids = [name for name in (game_id(folder), earlier_id(folder)) if name]
        if self._game_ids:  # or else game.json is broken, which the check explains
            server.ask(f"{PATH}/missing", Offer(self._game_ids, []), answer=list[str])

    def publish(self, files: Mapping[str, bytes], message: str) -> None:
        """Sends the files that the server lacks. Players see no change until it has them all and has checked them."""
        whole = {path: hash_of(body) for path, body in files.items()}
        lacking = self._missing(whole.values())
        changed = {path: _pieces(body) for path, body in files.items() if whole[path] in lacking}
        listing = {path: list(map(hash_of, changed[path])) if path in changed else [whole[path]] for path in files}
        listing_pieces = _pieces(json.encode(listing))
        self._send([*(piece for pieces in changed.values() for piece in pieces), *listing_pieces])
        click.echo(f"Sent {len(changed)} of {len(files)} files.")
        with self._console.status("The server is checking the game"):
            commit = Commit(self._game_ids, list(map(hash_of, listing_pieces)), message)
            outcome = self._server.ask(PATH, commit, answer=Published | Refused)
            is_live = isinstance(outcome, Published) and self._goes_live(outcome.content)
        if isinstance(outcome, Refused):
            report(self._folder, outcome.problems)
            raise click.ClickException(printable(f"nothing was published. {outcome.reason}"))
        if not is_live:
            raise click.ClickException(
                f"publication {outcome.number} is stored, but not live yet. See the server's log"
            )
        if not outcome.is_new:
            click.echo("Nothing has changed, so no publication was made.")
        click.echo(f"Publication {outcome.number} is live at {self._server.url}/")

    def _missing(self, hashes: Iterable[str]) -> set[str]:
        asked, step = sorted(set(hashes)), messages.HASHES_AT_ONCE
        offers = (Offer(self._game_ids, asked[at : at + step]) for at in range(0, len(asked), step))
        return {digest for offer in offers for digest in self._server.ask(f"{PATH}/missing", offer, answer=list[str])}

    def _send(self, blobs: list[bytes]) -> None:
        """Skips the blobs that arrived in an earlier try."""
        by_hash = {hash_of(blob): blob for blob in blobs}
        missing = self._missing(by_hash)
        due = [blob for digest, blob in by_hash.items() if digest in missing]
        if not due:
            return
        with Progress("Sending", BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=self._console) as bar:
            task = bar.add_task("", total=sum(map(len, due)))
            for batch in _batches(due):
                self._server.ask(f"{PATH}/blobs", Upload(batch))
                bar.advance(task, sum(map(len, batch)))

    def _goes_live(self, content: str) -> bool:
        deadline = time.monotonic() + GOING_LIVE_SECONDS
        while self._server.ask("/studio/api/pulse", answer=_Pulse).content != content:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.25)
        return True


def _pieces(body: bytes) -> list[bytes]:
    return [body[at : at + messages.BYTES_AT_ONCE] for at in range(0, len(body), messages.BYTES_AT_ONCE)]


def _batches(blobs: list[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    for blob in blobs:
        if len(batch) == messages.BLOBS_AT_ONCE or sum(map(len, batch)) + len(blob) > messages.BYTES_AT_ONCE:
            yield batch
            batch = []
        batch.append(blob)
    if batch:
        yield batch
