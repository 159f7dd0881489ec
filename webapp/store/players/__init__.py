"""What belongs to a player: saves, links, keys and devices, and deleting them."""
