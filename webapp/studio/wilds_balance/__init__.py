"""Measures how hard the Wilds are, by letting model players play whole runs in the real engine."""
