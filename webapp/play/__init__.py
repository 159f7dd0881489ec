"""Runs commands against stored games: the service, its cache, and the hooks that keep records."""
