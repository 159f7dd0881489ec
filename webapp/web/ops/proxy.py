"""The server's public address and the client's own, either of which a proxy may hide."""

import hmac
from contextlib import suppress
from ipaddress import IPv6Address
from typing import Any

from flask import Flask, current_app, request
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.web.settings import Settings


def use_public_address(app: Flask, settings: Settings) -> None:
    """Trusts the proxies' headers. Call it last, so that it covers the socket too."""
    app.config["PUBLIC_URL"] = settings.public_url.rstrip("/")
    app.add_template_global(public_url)
    if hops := settings.proxies:
        # Each proxy adds to the list of addresses, but they hand on a single scheme and host.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1)  # type: ignore[method-assign]


def public_url(path: str) -> str:
    """The whole address of a path, for a page's tags. A script is better given the path: see sharing/address.ts."""
    return (current_app.config["PUBLIC_URL"] or request.host_url.rstrip("/")) + path


def is_our_origin(public: str, origin: str | None, environ: dict[str, Any]) -> bool:
    """Whether a request comes from our own page. https counts even on http, since a tunnel may end TLS."""
    origin = origin or ""
    is_https = environ.get("wsgi.url_scheme") == "https" or f"{public.lower()}/".startswith(
        f"https://{_host_of(origin)}/"
    )
    if is_https and not origin.startswith("https://"):
        return False
    forwarded = environ.get("HTTP_X_FORWARDED_HOST", "").partition(",")[0].strip()
    ours = {environ.get("HTTP_HOST"), forwarded, _host_of(public)} - {""}
    return environ.get("HTTP_SEC_FETCH_SITE") == "same-origin" or _host_of(origin) in ours


def address_key(environ: dict[str, Any], secret: str) -> str:
    """What a request's address is counted under: a keyed digest, so that no address is held."""
    return hmac.new(secret.encode(), network_of(environ.get("REMOTE_ADDR", "")).encode(), "sha256").hexdigest()


def network_of(address: str) -> str:
    """An IPv4 address, or the /64 of an IPv6 one, since a household is given a whole one."""
    with suppress(ValueError):
        ipv6 = IPv6Address(address)
        return str(ipv6.ipv4_mapped or int(ipv6) >> 64)
    return address


def _host_of(url: str) -> str:
    return url.partition("://")[2].partition("/")[0].lower()
