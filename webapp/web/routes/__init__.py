"""The HTTP routes for players."""
