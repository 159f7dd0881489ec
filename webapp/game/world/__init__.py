"""Maps: their nodes, walking and arriving, chests and locks."""
