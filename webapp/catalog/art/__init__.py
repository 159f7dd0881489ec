"""Reads pictures, and turns what drawing programs export into the plain SVG that the game poses and previews."""
