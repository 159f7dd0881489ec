from webapp.web.workers import *  # noqa: F403
