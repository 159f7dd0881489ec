"""Tools for designers."""
