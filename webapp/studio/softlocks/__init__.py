"""Shows that a game can always be finished, or how it cannot. See docs/designers/checking.md."""

from webapp.studio.softlocks.detection import Softlock, find_traps

__all__ = ["Softlock", "find_traps"]
