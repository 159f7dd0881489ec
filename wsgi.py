"""For `gunicorn wsgi:app`, which takes its settings from the `SSS_*` variables."""

from webapp.web.app import create_app

app = create_app()
