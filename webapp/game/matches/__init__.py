"""What the rules of every kind of match have in common. Duels and the tavern's table games implement it."""
