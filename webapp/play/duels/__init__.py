"""Duels between players, from the switch to the pay. See docs/designers/duels.md."""
