"""What every kind of match stores: seats, moves, prizes, workers and the change feed."""
