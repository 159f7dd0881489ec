"""Saves in a database."""
