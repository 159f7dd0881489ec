"""Shows that a game can always be finished, or how it cannot. See docs/designers/checking.md."""

from webapp.studio.softlocks.detection import Progress, find_traps
from webapp.studio.softlocks.findings import Softlock

__all__ = ["Progress", "Softlock", "find_traps"]
