"""The HTTP side of WHIP (RFC 9725): post an offer, get an answer, delete the session."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
from yarl import URL

from signcaption.addresses import is_loopback
from signcaption.errors import SignCaptionError

TOKEN_VARIABLE = "SIGNCAPTION_WHIP_TOKEN"
OFFER_SECONDS = 10.0
GOODBYE_SECONDS = 2.0
LARGEST_ANSWER_BYTES = 64 * 1024


class WhipServer:
    """Messages name only its host, since some services put the stream's key in the path."""

    def __init__(self, url: str, token: str = "") -> None:
        try:
            self._url = URL(url.strip())
            if self._url.scheme not in ("http", "https") or not self._url.host:
                raise ValueError("not a web address")
        except ValueError:
            raise SignCaptionError(
                "That is not a WHIP address. Give one like whip:https://media.example.org/room/whip."
            ) from None
        token = token.strip()
        if not (token.isascii() and token.isprintable()):
            raise SignCaptionError(f"{TOKEN_VARIABLE} has characters that no token has. Copy it again.")
        if token and (self._url.user or self._url.password):
            raise SignCaptionError(f"Give either {TOKEN_VARIABLE} or a password in the address, not both.")
        self._authorization = {"Authorization": f"Bearer {token}"} if token else {}
        self.origin = str(self._url.origin())
        self.on_this_computer = is_loopback(self._url.host)

    @asynccontextmanager
    async def session(self, offer: str) -> AsyncIterator[str]:
        """Yields the answer, and tells the server when the block ends."""
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(OFFER_SECONDS)) as http:
            answer, location = await self._post(http, offer)
            try:
                yield answer
            finally:
                if location:
                    await self._delete(http, location)

    async def _post(self, http: aiohttp.ClientSession, offer: str) -> tuple[str, URL | None]:
        headers = {"Content-Type": "application/sdp", **self._authorization}
        try:
            async with http.post(self._url, data=offer.encode(), headers=headers) as response:
                if response.status not in (200, 201):
                    raise SignCaptionError(self._refusal(response.status))
                answer = b""
                while piece := await response.content.read(LARGEST_ANSWER_BYTES - len(answer)):
                    answer += piece
                location = response.headers.get("Location")
                return answer.decode(errors="replace"), response.url.join(URL(location)) if location else None
        except aiohttp.ClientSSLError:
            raise SignCaptionError(
                f"{self.origin} has no certificate that this computer trusts. Check the address."
            ) from None
        except (aiohttp.ClientError, TimeoutError, ValueError):
            raise SignCaptionError(
                f"Cannot reach {self.origin}. Check the address, the network and that the server runs."
            ) from None

    async def _delete(self, http: aiohttp.ClientSession, location: URL) -> None:
        with suppress(aiohttp.ClientError, TimeoutError, ValueError):
            headers = self._authorization if str(location.origin()) == self.origin else {}
            async with http.delete(location, headers=headers, timeout=aiohttp.ClientTimeout(GOODBYE_SECONDS)):
                pass

    def _refusal(self, status: int) -> str:
        if status in (401, 403):
            return f"{self.origin} does not let us publish. Put its bearer token in {TOKEN_VARIABLE}."
        return (
            f"{self.origin} refused the stream with status {status}. "
            "Check that the address is its WHIP endpoint and that it takes H.264 without sound."
        )
