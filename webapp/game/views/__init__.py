"""Builds the view, and so decides what stays secret. `webapp.game.views.build.view_of` is the way in."""
