"""Fights: attacks, rounds, enemies and how they pick, and the recording of a fight."""
