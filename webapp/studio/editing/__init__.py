"""Tools that change a designer's files: the map editor, renaming and translating."""
