"""The tavern's routes and socket handlers, and the generator of its client's types."""
