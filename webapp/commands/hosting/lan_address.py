"""Tells the host where other people's phones can find the game."""

import sys
from io import StringIO
from ipaddress import ip_address

import click
import ifaddr
import segno

from webapp.web.settings import Settings, address


def print_addresses(settings: Settings, port: int) -> str:
    """Prints the addresses for other people, with a QR code of the best. Returns that one, if there is any."""
    nearby = [f"http://{address(host, port)}{settings.root}/" for host in _reachable(settings.host)]
    for url in nearby:
        click.echo(f"Phones on this network can play at {url}")
    if settings.public_url:
        click.echo(f"Links are made for {settings.public_url}")
    if best := settings.public_url or next(iter(nearby), ""):
        click.echo(_qr_code(best))
    return best


def _reachable(host: str) -> list[str]:
    """Lists this machine's addresses, with 192.168 first: containers and VPNs use the other private ranges."""
    if host not in ("0.0.0.0", "::"):
        return [] if host in ("localhost", "::1") or host.startswith("127.") else [host]
    listed = (ip.ip for card in ifaddr.get_adapters() for ip in card.ips)
    ours = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in listed)
    usable = (ip for ip in ours if ip.version == ip_address(host).version and not (ip.is_loopback or ip.is_link_local))
    return sorted(map(str, usable), key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def _qr_code(url: str) -> str:
    """Draws a QR code in fixed colours, since not every camera reads one that a light terminal has inverted."""
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(drawn := StringIO(), border=2, compact=has_blocks)
    return "\n".join(click.style(row, "bright_white", "black") for row in drawn.getvalue().splitlines())
