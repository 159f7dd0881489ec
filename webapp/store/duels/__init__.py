"""Duellists, duels, ratings and the leaderboards."""
