"""Under `sss dev`, tells open pages what is wrong with the content. Only the designer's are told what it says."""

from typing import Any, NoReturn

from flask_socketio import SocketIO
from msgspec import to_builtins
from sqlalchemy.exc import SQLAlchemyError

from webapp.catalog.live_content import LiveContent
from webapp.catalog.problems import Problem
from webapp.studio.live_check import Findings, LiveCheck
from webapp.web.studio.access import StudioAccess

LOOK_SECONDS = 1
WITHHELD = "has a problem. To read it here, unlock /studio in this browser."


class ProblemWatchers:
    """The tabs that hear of problems, which are all but testers'."""

    def __init__(self, io: SocketIO, live_content: LiveContent, guard: StudioAccess) -> None:
        self.io, self.live_content, self.guard = io, live_content, guard
        self._passes: dict[str, str] = {}  # by sid

    def add(self, sid: str) -> None:
        """Call it while a socket connects."""
        self._passes[sid] = self.guard.presented_pass()

    def remove(self, sid: str) -> None:
        self._passes.pop(sid, None)

    def problems_for(self, sid: str) -> Any:
        """Messages and quoted lines give the story away, so a tab without the key learns only where they are."""
        problems = self.live_content.problems if sid in self._passes else []
        if problems and not self._has_key(sid):
            problems = sorted({Problem(each.file, each.line, each.column, WITHHELD) for each in problems})
        return to_builtins(problems)

    def push_problems(self) -> None:
        for sid in list(self._passes):
            self.io.emit("problems", self.problems_for(sid), to=sid, ignore_queue=True)

    def push_findings(self, inspector: LiveCheck) -> NoReturn:
        """Sends what `sss check` finds, some time after the edit itself has arrived."""
        told: dict[str, Findings] = {}
        while True:
            self.io.sleep(LOOK_SECONDS)
            if not self._passes or self.live_content.problems or (findings := inspector.findings()).checking:
                continue
            before, told = told, dict.fromkeys(filter(self._has_key, list(self._passes)), findings)
            for sid in told:
                if before.get(sid) != findings:
                    self.io.emit("findings", to_builtins(findings), to=sid, ignore_queue=True)

    def _has_key(self, sid: str) -> bool:
        """Asked each time, since the key may be replaced while a tab is open."""
        try:
            return self.guard.is_current(self._passes.get(sid, ""))
        except SQLAlchemyError:
            return False
