"""A WHEP viewer on loopback, made with aiortc, that a test can use without being asynchronous."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urljoin

import aiohttp
from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription
from aiortc.mediastreams import MediaStreamError

from signcaption.video.webrtc.ice import keep_to_loopback
from tests.pictures import shows_caption
from tests.waiting import wait_until


class Viewer:
    def __init__(self, url, token="", kinds=("video",), direction="recvonly"):
        self.url, self.frame, self.count = url, None, 0
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._wanted = [(kind, direction) for kind in kinds]
        self._loop = asyncio.new_event_loop()
        self._thawed = threading.Event()

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.offer = self._await(self._offer())
        return self

    def __exit__(self, *_):
        self._thawed.set()
        self._await(self._connection.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def post(self, body=None, content_type="application/sdp"):
        """Returns the status, without connecting."""
        body = self.offer if body is None else body
        return self._await(self._request("POST", self.url, body, {"Content-Type": content_type}))

    def join(self):
        assert self.post() == 201, self.answer
        self._await(self._connection.setRemoteDescription(RTCSessionDescription(self.answer, "answer")))
        return self

    def leave(self):
        return self._await(self._request("DELETE", self.location, None, {}))

    def freeze(self):
        """Stops reading and answering, as a suspended program does."""
        self._loop.call_soon_threadsafe(self._thawed.wait)

    def advance(self, frames):
        goal = self.count + frames
        wait_until(lambda: self.count >= goal)
        return self.frame.to_ndarray(format="bgr24")

    def sees_caption(self, *lines):
        wait_until(lambda: shows_caption(self.advance(1), *lines))

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    async def _offer(self):
        self._connection = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        self._connection.on("track", self._play)
        for kind, direction in self._wanted:
            self._connection.addTransceiver(kind, direction)
        keep_to_loopback(self._connection)
        await self._connection.setLocalDescription(await self._connection.createOffer())
        return self._connection.localDescription.sdp

    async def _request(self, method, url, body, headers):
        async with aiohttp.request(method, url, data=body, headers=self._headers | headers) as response:
            self.answer = await response.text()
            if "Location" in response.headers:
                self.location = urljoin(url, response.headers["Location"])
            return response.status

    async def _play(self, track):
        with suppress(MediaStreamError):
            while True:
                self.frame = await track.recv()
                self.count += 1
