"""Builds the view, and so decides what stays secret. `webapp.game.showing.view.view_of` is the way in."""
