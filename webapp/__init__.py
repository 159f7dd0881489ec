"""Swords, Shields & Sorcery."""
