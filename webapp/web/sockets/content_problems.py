"""Under `sss dev`, tells open pages what is wrong with the content. Only the designer's are sent what it says."""

from typing import NoReturn

from sqlalchemy.exc import SQLAlchemyError

from webapp.catalog.live_content import LiveContent
from webapp.catalog.problems import Problem
from webapp.studio.live_check import Findings, LiveCheck
from webapp.web.sockets.after_flush import FlushingSocketIO
from webapp.web.studio.access import StudioAccess

LOOK_SECONDS = 1
WITHHELD = "has a problem. To read it here, unlock /studio in this browser."


class ProblemWatchers:
    """Sends the content's problems to every tab but a tester's."""

    def __init__(self, io: FlushingSocketIO, live_content: LiveContent, guard: StudioAccess) -> None:
        self.io, self.live_content, self.guard = io, live_content, guard
        self._digests: dict[str, str] = {}  # by sid

    def add(self, sid: str) -> None:
        """Registers the socket that is connecting."""
        self._digests[sid] = self.guard.cookie_digest()

    def remove(self, sid: str) -> None:
        self._digests.pop(sid, None)

    def problems_for(self, sid: str) -> list[Problem]:
        """The problems to show a tab. Without the key it gets only their places, since messages give the story away."""
        problems = self.live_content.problems if sid in self._digests else []
        if problems and not self._has_key(sid):
            problems = sorted({Problem(each.file, each.line, each.column, WITHHELD) for each in problems})
        return problems

    def push_problems(self) -> None:
        self.io.emit_to_each("problems", self._digests, self.problems_for)

    def push_findings(self, live_check: LiveCheck) -> NoReturn:
        """Sends what `sss check` finds, some time after the edit itself has arrived."""
        sent: dict[str, Findings] = {}
        while True:
            self.io.sleep(LOOK_SECONDS)
            if not self._digests or self.live_content.problems or (findings := live_check.findings()).checking:
                continue
            before, sent = sent, dict.fromkeys(filter(self._has_key, list(self._digests)), findings)
            for sid in sent:
                if before.get(sid) != findings:
                    self.io.emit("findings", findings, to=sid, ignore_queue=True)

    def _has_key(self, sid: str) -> bool:
        """Checks afresh each time, since the key may be replaced while a tab is open."""
        try:
            return self.guard.is_current(self._digests.get(sid, ""))
        except SQLAlchemyError:
            return False
