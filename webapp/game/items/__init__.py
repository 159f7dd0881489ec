"""Items: their definitions, wearing them, shops, the smith, the kettle, perks and rewards."""
