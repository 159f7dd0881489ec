"""Items: their definitions, wearing them, shops, the kettle and rewards."""
