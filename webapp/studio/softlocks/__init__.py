"""Shows that a game can always be finished, or how it cannot. See docs/designers/checking.md."""

from webapp.studio.softlocks.detection import Progress, Softlock, find_traps

__all__ = ["Progress", "Softlock", "find_traps"]
