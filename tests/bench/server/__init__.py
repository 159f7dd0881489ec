"""The server under load. See docs/contributors/speed.md."""
