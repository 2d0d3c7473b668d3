"""Which addresses a connection may use."""

import re
from typing import Any
from urllib.parse import unquote

from aiortc import RTCIceServer, RTCPeerConnection
from aiortc.rtcicetransport import parse_stun_turn_uri

from signcaption.addresses import LOOPBACK
from signcaption.errors import SignCaptionError

_SERVER = re.compile(r"(stun|turns?):(?://)?(?:([^:]*):(.*)@)?([^@]+)", re.IGNORECASE)
_CANDIDATE_LINE = re.compile(r"^a=(candidate:|end-of-candidates).*\n?", re.MULTILINE)


def parse_ice_servers(text: str) -> list[RTCIceServer]:
    """Reads stun:HOST[:PORT] and turn[s]:USER:PASSWORD@HOST[:PORT], apart by spaces or commas."""
    return [_ice_server(entry) for entry in text.replace(",", " ").split()]


def keep_to_loopback(connection: RTCPeerConnection) -> None:
    """Call before `setLocalDescription`, which otherwise listens on every interface except loopback."""
    carriers = [transceiver.sender.transport for transceiver in connection.getTransceivers()]
    if connection.sctp:
        carriers.append(connection.sctp.transport)
    for carrier in set(carriers):
        # aiortc has no option for this.
        _gather_on_loopback(carrier.transport.iceGatherer._connection)


def without_candidates(sdp: str) -> str:
    """The other side then has to call us, and we neither send to its addresses nor look up its names.

    A browser's names would be looked up by multicast, on every interface.
    """
    return _CANDIDATE_LINE.sub("", sdp)


def _gather_on_loopback(ice: Any) -> None:
    gather = ice.get_component_candidates
    ice.get_component_candidates = lambda component, addresses: gather(component, [LOOPBACK])


def _ice_server(entry: str) -> RTCIceServer:
    try:
        if not (match := _SERVER.fullmatch(entry)):
            raise ValueError("not a server")
        scheme, user, password, place = match.groups()
        url = f"{scheme.lower()}:{place}"
        parse_stun_turn_uri(url)
    except ValueError:
        raise SignCaptionError(
            "A STUN or TURN server is mistyped. Write stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT."
        ) from None
    return RTCIceServer(url, user and unquote(user), password and unquote(password))
