import socket
from contextlib import closing

import pytest

from signcaption.agent import client
from signcaption.agent.demand import CameraMode
from signcaption.cli.streams import add_streams
from signcaption.errors import SignCaptionError
from signcaption.video.webrtc.whip import WhipOutput
from signcaption.video.webrtc.whip_server import WhipServer
from tests.webrtc.mediamtx import TOKEN, MediaMtx
from tests.webrtc.network import LAN_ADDRESS, in_own_network
from tests.webrtc.viewer import Viewer

PUBLISHING = "stream is available"


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("SIGNCAPTION_WHIP_TOKEN", f"{TOKEN}\r\n")
    monkeypatch.delenv("SIGNCAPTION_ICE_SERVERS", raising=False)


def publish(rig, *outputs, background=False):
    add_streams(rig.agent, rig.server, outputs, background)


def serves_back(server, rig, word):
    server.says(PUBLISHING)
    with Viewer(server.whep) as viewer:
        viewer.join().advance(1)
        client.post("/clear")
        rig.sign(word)
        viewer.sees_caption(word)


@in_own_network
def test_mediamtx_serves_it_back_also_after_being_lost(rig, tmp_path, monkeypatch):
    monkeypatch.setattr("signcaption.video.webrtc.peer.SILENCE_SECONDS", 4)
    server = MediaMtx(tmp_path)
    publish(rig.start(CameraMode.AUTO), f"WHIP:{server.whip}", background=True)
    status = rig.reaches("fault")
    assert "Cannot reach" in status["problems"][0]
    assert not status["watched"]
    assert "room-key" not in str(status)
    with server:
        rig.reaches("live")
        serves_back(server, rig, "สวัสดี")
        server.kill()
        rig.reaches("fault")
        rig.screen.advance(3)
        server.start()
        rig.reaches("live")
        serves_back(server, rig, "ขอบคุณ")
        rig.close()
        server.says("terminated")


@in_own_network
def test_a_server_on_the_network_gets_the_stream_and_stun_is_asked_only_if_named(rig, tmp_path, monkeypatch):
    looked_up = []
    for name in ("getaddrinfo", "gethostbyname"):
        real = getattr(socket, name)
        monkeypatch.setattr(
            socket, name, lambda host, *a, real=real, **k: looked_up.append(host) or real(host, *a, **k)
        )
    with MediaMtx(tmp_path, LAN_ADDRESS) as server, socket.socket(type=socket.SOCK_DGRAM) as stun:
        publish(rig.start(), f"whip:{server.whip}")
        server.says(PUBLISHING)
        assert set(looked_up) <= {LAN_ADDRESS, "127.0.0.1"}
        stun.bind((LAN_ADDRESS, 0))
        stun.setblocking(False)
        monkeypatch.setenv("SIGNCAPTION_ICE_SERVERS", "stun:{}:{}".format(*stun.getsockname()))
        publish(rig, f"whip:{server.whip.replace('room-key', 'other')}")
        assert stun.recv(100).startswith(b"\x00\x01")


@in_own_network
def test_the_server_gets_video_before_the_first_frame(tmp_path):
    with (
        MediaMtx(tmp_path) as server,
        closing(WhipOutput(WhipServer(server.whip, TOKEN), 320, 180)) as output,
    ):
        output.open()
        server.says(PUBLISHING)


@in_own_network
def test_a_refusal_names_the_fix_and_no_secret(rig, tmp_path, monkeypatch):
    rig.start()
    with MediaMtx(tmp_path) as server:
        with pytest.raises(SignCaptionError, match="WHIP endpoint"):
            publish(rig, f"whip:{server.whep}")
        monkeypatch.setenv("SIGNCAPTION_WHIP_TOKEN", "signer:wr0ng")
        with pytest.raises(SignCaptionError, match="SIGNCAPTION_WHIP_TOKEN") as refused:
            publish(rig, f"whip:{server.whip}")
    assert "wr0ng" not in str(refused.value)
    assert "room-key" not in str(refused.value)


@pytest.mark.parametrize(
    ("outputs", "advice"),
    [
        (["whip:"], "not a WHIP address"),
        (["whip:localhost:8889/a/whip"], "not a WHIP address"),
        (["whip:http://localhost:port/whip"], "not a WHIP address"),
        (["http://localhost/a/whip"], "write whip:"),
        (["whip:http://me:pw@localhost/whip"], "not both"),
        (["whip:http://localhost:1/whip", "whip:http://localhost:2/whip"], "every one of these servers"),
    ],
)
def test_wrong_outputs_are_refused_before_anything_is_sent(outputs, advice):
    with pytest.raises(SignCaptionError, match=advice):
        add_streams(None, None, outputs, background=True)
