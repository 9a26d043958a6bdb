"""Addresses that other devices can open."""

import ipaddress
from dataclasses import dataclass

from fastapi import Request

from caribbean_stud.web.guard import host_name
from caribbean_stud.web.routes.requests import server_of


@dataclass(frozen=True)
class Link:
    url: str
    qr: str | None
    """The URL as an image (a data URI). Null if only this machine can open it."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those that home networks use first."""
    import ifaddr

    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not (is_loopback(ip) or ipaddress.ip_address(ip).is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def link_to(request: Request, path: str) -> Link:
    import segno

    host, shared = request.headers["host"], server_of(request).share_address
    local = is_loopback(host_name(host))
    url = (shared if local and shared else f"{request.url.scheme}://{host}") + path
    return Link(url, None if local and not shared else segno.make_qr(url).svg_data_uri(scale=5, light="white"))
