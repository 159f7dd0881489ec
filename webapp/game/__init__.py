"""The rules, as pure functions. `webapp.game.engine.apply` is the way in."""
