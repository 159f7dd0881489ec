"""The schemas of optional files that add a mode to a game, or tune one."""
