"""A bot's whole game, and the parts of `studio.bot`: where it goes, what it buys and what it chooses."""
