"""Finding a game's texts, and reading the PO files that translate them."""
