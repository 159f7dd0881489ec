"""What players really did, from the records of play. See docs/reports.md."""
