"""What the tavern keeps beside its matches: chat, totals and lessons."""
