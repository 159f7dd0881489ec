"""What players really did, from the records of play. See docs/designers/playtesting.md."""
