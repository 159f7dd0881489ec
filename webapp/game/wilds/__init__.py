"""The Wilds: runs with a hero of their own, through maps made from a seed. See docs/designers/wilds.md."""
