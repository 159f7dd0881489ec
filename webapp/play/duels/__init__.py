"""Runs duels between players: matchmaking, commands, deadlines, results and what each tab is sent."""
