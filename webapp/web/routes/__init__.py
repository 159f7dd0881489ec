"""The HTTP routes outside the studio. Each module has one `blueprint`, which app.py registers."""
