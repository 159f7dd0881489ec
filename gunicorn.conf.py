from webapp.web.ops.workers import *  # noqa: F403
