"""Runs matches of any kind: moves, bots, deadlines, outages and prizes."""
