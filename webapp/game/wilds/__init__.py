"""The Wilds: endless maps made from a seed. See docs/designers/wilds.md."""
