"""Rosettes, the game's achievements: what they ask for, and how they are earned."""
