"""How hard each fight is: the model players, the model of a fight, and the bands."""
