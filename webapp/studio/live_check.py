"""The findings of `sss check`, kept up with edits. Nothing ever waits for them."""

from collections.abc import Iterator
from pathlib import Path
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from webapp.catalog.live_content import LiveContent
from webapp.catalog.problems import Problem
from webapp.studio.background import BackgroundJob
from webapp.studio.check import check_folder


class Findings(Struct, frozen=True):
    faults: list[Problem]  # with whatever stops the folder from loading
    warnings: list[Problem]
    checking: bool  # these are from before the last edit


class LiveCheck:
    def __init__(self, live_content: LiveContent) -> None:
        self._live_content, self._lock = live_content, Lock()
        self._seen: object = None
        self._latest = Findings([], [], checking=True)
        self.work: BackgroundJob[Findings] | None = None

    def findings(self) -> Findings:
        """Returns the latest findings at once. The first call after an edit restarts the check."""
        with self._lock:
            # LiveContent makes a new list of problems for each edit, even one that only moves lines.
            if self._live_content.problems is not self._seen:
                if self.work:
                    self.work.stop()
                self._seen, self._latest = self._live_content.problems, replace(self._latest, checking=True)
                self.work = BackgroundJob(_run_check, self._live_content.folder, self._receive)
            if self.work and self.work.failed:
                return Findings([Problem("game.json", 1, 1, "the check broke down; run `sss check`")], [], False)
            return self._latest

    def _receive(self, findings: Findings) -> None:
        self._latest = findings


def _run_check(folder: Path) -> Iterator[Findings]:
    _, found = check_folder(folder)
    yield Findings(found.faults, found.warnings, checking=False)
