"""Fitting a save to changed content, checking one from outside, and reseeding a copy's dice."""
