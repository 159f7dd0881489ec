"""Limits on the rate and size of what a client sends."""
