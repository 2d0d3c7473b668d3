"""One encoding of the picture, shared by any number of receivers."""

import asyncio
from contextlib import suppress

from aiortc import MediaStreamTrack
from aiortc.mediastreams import MediaStreamError

from signcaption.video.frame import Frame
from signcaption.video.webrtc.encoder import LiveEncoder, Packet

MOST_WAITING_FRAMES = 15


class Broadcast:
    """Encodes on the thread that calls `send`, and only while a track is being read."""

    def __init__(self, width: int, height: int) -> None:
        self.readers: set[BroadcastTrack] = set()
        self._encoder = LiveEncoder(width, height)
        self._served: set[BroadcastTrack] = set()

    def send(self, frame: Frame) -> None:
        readers = self.readers.copy()
        newcomers, self._served = readers - self._served, readers
        if readers:
            for packet in self._encoder.encode(frame, key=bool(newcomers)):
                for reader in readers:
                    reader.offer(packet)


class BroadcastTrack(MediaStreamTrack):
    """One receiver's share. If it falls behind, it alone skips to the next key frame."""

    kind = "video"

    def __init__(self, broadcast: Broadcast) -> None:
        super().__init__()
        self._broadcast = broadcast
        self._reading_loop = asyncio.get_running_loop()
        self._packets: asyncio.Queue[Packet] = asyncio.Queue(MOST_WAITING_FRAMES)
        self._needs_key = True

    async def recv(self) -> Packet:
        if self.readyState != "live":
            raise MediaStreamError
        self._broadcast.readers.add(self)
        return await self._packets.get()

    def stop(self) -> None:
        super().stop()
        self._broadcast.readers.discard(self)

    def offer(self, packet: Packet) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the loop has just closed
            self._reading_loop.call_soon_threadsafe(self._take, packet)

    def _take(self, packet: Packet) -> None:
        if self._packets.full():
            self._needs_key = True
            while not self._packets.empty():
                self._packets.get_nowait()
        if packet.is_keyframe or not self._needs_key:
            self._needs_key = False
            self._packets.put_nowait(packet)
