"""The rules of duels between players: rounds, matchmaking and scaling. The time is always passed in."""
