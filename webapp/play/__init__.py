"""One command from start to end: load, apply, commit."""
