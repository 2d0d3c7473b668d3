"""A real clip, real MediaPipe and the shipped model, through to what a viewer decodes."""

import asyncio
import base64
import re
import threading

import cv2
import numpy as np
from aiortc import RTCConfiguration, RTCPeerConnection
from aiortc.contrib.media import MediaPlayer

from signcaption.agent import client
from signcaption.video.webrtc.ice import keep_to_loopback
from tests.browser import chromium, new_page
from tests.cli.test_run import running
from tests.pictures import shows_caption
from tests.support import ROOT, signcaption
from tests.text.zoom_stand_in import ZoomStandIn
from tests.waiting import wait_until
from tests.webrtc.network import bound_addresses, in_own_network

WORD = "เสียใจ"
SNAPSHOT = """video => {
    if (!video.videoWidth) return null;
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
    canvas.getContext("2d").drawImage(video, 0, 0);
    return canvas.toDataURL("image/jpeg", 0.95).split(",")[1];
}"""


def plays_caption(page, word):
    if not (snapshot := page.locator("video").evaluate(SNAPSHOT)):
        return False
    return shows_caption(
        cv2.imdecode(np.frombuffer(base64.b64decode(snapshot), np.uint8), cv2.IMREAD_COLOR), word
    )


@in_own_network
def test_a_sign_reaches_chromium_zoom_and_a_transcript_that_survives_a_crash(signing, home, tmp_path):
    (home / "settings.toml").write_text("output_size = '640x360'")
    transcript = tmp_path / "call.srt"
    options = ["--source", signing(WORD), "--output", "WebRTC", "--transcript", transcript, "--background"]
    with (
        ZoomStandIn() as zoom,
        running("run", *options) as agent,
        chromium() as browser,
        new_page(browser) as page,
    ):
        wait_until(lambda: client.get("/status")["state"] == "standby", 120)
        client.post("/zoom", url=zoom.url)
        page.goto(re.search(r"Watch at: (.*)", signcaption("status").stdout)[1])
        wait_until(
            lambda: plays_caption(page, WORD), 240, interval=0.5, explain=lambda: client.get("/status")
        )
        assert page.get_by_role("status", include_hidden=True).inner_text() == ""
        wait_until(lambda: client.get("/zoom")["sent"])
        assert zoom.captions[0] == (1, f"{WORD} ")
        assert bound_addresses(agent.pid) == {("tcp", "127.0.0.1"), ("udp", "127.0.0.1")}
        agent.kill()
    assert re.fullmatch(rf"(\d+\n\S+ --> \S+\n{WORD}\n\n)+", transcript.read_text("utf-8"))


def test_the_documented_example_captions_its_own_video(signing):
    example, words, earlier_threads = {}, [], set(threading.enumerate())
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/webrtc.md").read_text("utf-8"), re.DOTALL)[1], example
    )

    async def call(video):
        sender, receiver = (RTCPeerConnection(RTCConfiguration(iceServers=[])) for _ in range(2))
        camera = MediaPlayer(str(video)).video
        track = await example["send_with_captions"](sender, camera)
        track.captions.events.subscribe(lambda event: words.append(event.text))
        try:
            for one, other in ((sender, receiver), (receiver, sender)):
                keep_to_loopback(one)
                await one.setLocalDescription()
                await other.setRemoteDescription(one.localDescription)
            received = receiver.getReceivers()[0].track
            while not shows_caption((await received.recv()).to_ndarray(format="bgr24"), WORD):
                pass
        finally:
            track.stop()
            camera.stop()
            await asyncio.gather(sender.close(), receiver.close())

    asyncio.run(asyncio.wait_for(call(signing(WORD)), 240))
    assert words[0] == WORD
    wait_until(
        lambda: not any(thread.name == "signs" for thread in set(threading.enumerate()) - earlier_threads)
    )
