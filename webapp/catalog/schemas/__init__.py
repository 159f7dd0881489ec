"""The shape of each kind of content file."""
