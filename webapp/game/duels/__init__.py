"""The rules of duels between players. Whatever depends on the time is told it."""
