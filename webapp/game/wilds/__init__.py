"""The Wilds: endless maps made from a seed. See docs/wilds.md."""
