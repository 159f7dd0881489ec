"""Starts a game anywhere: the story so far, changes to it, and the way into the middle of a scene."""
