"""For `gunicorn wsgi:app`, which takes its settings from the `SSS_*` variables."""

from gunicorn.errors import AppImportError

from webapp.catalog.problems import ContentError
from webapp.store.db.database import DatabaseError
from webapp.web.app import create_app
from webapp.web.settings import SettingsError

# gunicorn prints an AppImportError without a traceback, and then stops.
try:
    app = create_app()
except (DatabaseError, SettingsError) as error:
    raise AppImportError(f"Error: {error}") from error
except ContentError as error:
    raise AppImportError("Error: the content has problems, which `sss check` lists") from error
