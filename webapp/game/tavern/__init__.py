"""The tavern's back room: its regulars and prizes, and in `games` the rules of each table game."""
