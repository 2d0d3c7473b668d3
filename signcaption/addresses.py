"""Telling this computer from the rest of the network."""

import ipaddress

LOOPBACK = "127.0.0.1"


def is_loopback(host: str | None) -> bool:
    """Judges by the text alone, with no name look-up."""
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"
