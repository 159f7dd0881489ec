"""Turns the theme in game.json into colours and a stylesheet. See docs/designers/theme.md."""
