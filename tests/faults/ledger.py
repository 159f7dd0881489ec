"""What one player knows to have counted, to be held against what is stored."""

from msgspec import json
from msgspec.structs import replace

from webapp.game.engine import apply
from webapp.game.state import State
from webapp.store.db.clock import today


class Ledger:
    """It begins at a stored game, whose version is 1."""

    def __init__(self, content, opening):
        self.content, self.opening = content, json.encode(opening)
        self.commands = []
        self.pending = None  # sent, and neither answered nor known to have counted
        self.unanswered = 0  # of `commands`, those whose repeat was told that they had counted

    @property
    def version(self):
        return 1 + len(self.commands)

    def enter(self, *, answered):
        self.commands.append(self.pending)
        self.pending, self.unanswered = None, self.unanswered + (not answered)

    def after(self, state, command):
        return apply(self.content, state, replace(command, date=today()))

    def fault_in(self, save):
        """Replays every command through the rules. The pending one may have counted once, or not at all."""
        commands = self.commands + ([self.pending] if self.pending and save.version > self.version else [])
        if save.version != 1 + len(commands):
            return f"version {save.version} is stored, but {self.version} was answered"
        state = json.decode(self.opening, type=State)
        for command in commands:
            state = self.after(state, command)[0]
        return None if state == save.state else f"version {save.version} is not what its commands add up to"
