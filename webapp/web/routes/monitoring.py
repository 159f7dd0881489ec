"""/healthz and /metrics. See docs/hosts/hosting.md."""

from hmac import compare_digest

from flask import Blueprint, Response, current_app, jsonify, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from sqlalchemy.exc import SQLAlchemyError

from webapp.web import current

NO_STORE = {"Cache-Control": "no-store"}

blueprint = Blueprint("monitoring", __name__)


@blueprint.get("/healthz")
def healthz() -> tuple[Response, int, dict[str, str]]:
    """Fails only for the database. Games go on without Redis, and no other worker would do better."""
    sockets = current.sockets()
    redis = sockets.redis_health
    statuses = {"database": sockets.health.check(), "redis": redis.status() if redis else "ok"}
    ok = statuses["database"] == "ok"
    faults = {name: status for name, status in statuses.items() if status != "ok"}
    return jsonify(ok=ok, **faults), 200 if ok else 503, NO_STORE


@blueprint.get("/metrics")
def metrics() -> Response:
    collector = current_app.extensions["metrics"]
    offered = request.headers.get("Authorization", "").encode(errors="replace")
    try:
        current_app.extensions["guard"].check()
        if offered.startswith(b"Bearer "):
            collector.last_authorization = offered
    except SQLAlchemyError:  # the key is in the database, and an outage is when the figures are wanted most
        if not (offered and compare_digest(offered, collector.last_authorization)):
            raise
    return Response(generate_latest(collector), headers=NO_STORE, content_type=CONTENT_TYPE_PLAIN_0_0_4)
