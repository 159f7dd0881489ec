"""The table games. Each module or package here exports a `GAME`, and is found by its name."""
