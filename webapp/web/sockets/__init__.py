"""The Socket.IO handlers, and how their messages reach other tabs."""
