"""Runs the tavern's tables as matches: seats, regulars, chat and prizes."""
