"""Reads a content folder into frozen game types, or says what is wrong with it."""
