"""Addresses that other devices can open."""

import ipaddress
from collections.abc import Callable
from dataclasses import dataclass

from fastapi import Request
lazy import ifaddr
lazy import segno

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
    """This machine's addresses that a link can hold, those that home networks use first."""
    found = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if not (is_loopback(ip) or ipaddress.ip_address(ip).is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def reachable_at(host: str, bound: str, addresses: Callable[[], list[str]] = lan_addresses) -> tuple[str, list[str]]:
    """Where this machine, and where others, reach a socket that was asked for `host` and is bound to `bound`."""
    address = ipaddress.ip_address(bound)
    if address.is_unspecified:  # Every address, but only of its own family.
        same_family = [ip for ip in addresses() if ipaddress.ip_address(ip).version == address.version]
        return "localhost" if address.version == 4 else "::1", same_family
    return "localhost" if host == "127.0.0.1" else host, [] if address.is_loopback else [host]


def link_to(request: Request, path: str) -> Link:
    host, shared = request.headers["host"], server_of(request).share_address
    local = is_loopback(host_name(host))
    url = (shared if local and shared else f"{request.url.scheme}://{host}") + request.scope["root_path"] + path
    return Link(url, None if local and not shared else segno.make_qr(url).svg_data_uri(scale=5, light="white"))
