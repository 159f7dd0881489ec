"""The tables and queries of duellists, duels, workers, ratings and the leaderboards."""
