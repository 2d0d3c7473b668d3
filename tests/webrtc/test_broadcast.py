import asyncio

import av
import cv2
import numpy as np
import pytest

from signcaption.captions.board import Caption
from signcaption.captions.overlay import Overlay
from signcaption.errors import SignCaptionError
from signcaption.video.frame import Frame
from signcaption.video.webrtc.broadcast import MOST_WAITING_FRAMES, Broadcast, BroadcastTrack
from signcaption.video.webrtc.encoder import LiveEncoder, bitrate_ceiling
from signcaption.video.webrtc.ice import parse_ice_servers
from tests.pictures import shows_caption


def test_a_stalled_reader_keeps_little_and_rejoins_on_a_key_frame():
    async def scenario():
        broadcast = Broadcast(64, 64)
        quick, stalled = BroadcastTrack(broadcast), BroadcastTrack(broadcast)
        first = asyncio.gather(quick.recv(), stalled.recv())
        await asyncio.sleep(0)
        for number in range(100):
            broadcast.send(Frame(np.full((64, 64, 3), number, np.uint8), number / 30))
            packet = await quick.recv() if number else (await first)[0]
            assert packet.pts == number * 3000
        resumed = await stalled.recv()
        assert resumed.is_keyframe
        assert resumed.pts >= (100 - MOST_WAITING_FRAMES) * 3000

    asyncio.run(scenario())


def test_captions_stay_legible_and_the_ceiling_holds_over_a_moving_grainy_picture():
    size, lines = (640, 360), ("ที่นี่ น้ำ ปู่ ป่า ฟื้น ญี่ปุ่น", "กตัญญู โควิด-19")
    encoder, overlay, decoder = LiveEncoder(*size), Overlay(*size), av.CodecContext.create("h264", "r")
    noise, bits = np.random.default_rng(0), 0
    scene = cv2.resize(noise.integers(0, 216, (9, 16, 3), np.uint8), size)
    for number in range(60):
        image = np.roll(scene, 5 * number, axis=1) + noise.integers(0, 40, scene.shape, np.uint8)
        overlay.draw(image, Caption(lines if number >= 10 else (), 1.0))
        (packet,) = encoder.encode(Frame(image, number / 30))
        bits += 8 * packet.size
        (picture,) = decoder.decode(packet)
        assert number < 15 or shows_caption(picture.to_ndarray(format="bgr24"), *lines), number
    # Two seconds, and the half second that the encoder may run ahead.
    assert 1.5 < bits / bitrate_ceiling(*size) < 2.5


def test_ice_servers_are_read_as_people_write_them():
    servers = parse_ice_servers(" STUN:a.test:3478,\nturn://me:p%2Cw@d@b.test?transport=tcp")
    assert [(server.urls, server.username, server.credential) for server in servers] == [
        ("stun:a.test:3478", None, None),
        ("turn:b.test?transport=tcp", "me", "p,w@d"),
    ]
    assert parse_ice_servers("") == []


@pytest.mark.parametrize(
    "text", ["a.test", "http://a.test", "turn:me:s3cret@a.test:port", "turn:s3cret@a.test"]
)
def test_a_mistyped_ice_server_is_refused_without_its_password(text):
    with pytest.raises(SignCaptionError, match="mistyped") as refused:
        parse_ice_servers(text)
    assert "s3cret" not in str(refused.value)
