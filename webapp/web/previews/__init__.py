"""Pictures that the server renders: link previews and the app's icons."""
