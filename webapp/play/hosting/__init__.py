"""Which database and which published content a server uses for a game."""
