"""A real MediaMTX that speaks only WebRTC, on one address, and wants a token from publishers."""

import json
import socket
import subprocess

from tests.support import program
from tests.waiting import wait_until

# MediaMTX reads a bearer token as user:password.
TOKEN = "signer:s3cret"


class MediaMtx:
    def __init__(self, folder, host="127.0.0.1"):
        with socket.create_server((host, 0)) as probe:
            self._address = (host, probe.getsockname()[1])
        place = "{}:{}".format(*self._address)
        self.whip, self.whep = (f"http://{place}/room-key/{kind}" for kind in ("whip", "whep"))
        user, password = TOKEN.split(":")
        settings = dict.fromkeys(
            ["rtsp", "rtmp", "hls", "srt", "api", "metrics", "pprof", "playback"], False
        ) | {
            "webrtcAddress": place,
            "webrtcLocalUDPAddress": place,
            "webrtcIPsFromInterfaces": False,
            "webrtcAdditionalHosts": [host],
            "authInternalUsers": [
                {"user": user, "pass": password, "permissions": [{"action": "publish"}]},
                {"user": "any", "permissions": [{"action": "read"}]},
            ],
            "paths": {"all_others": {}},
        }
        self._settings, self._log = folder / "mediamtx.yml", folder / "mediamtx.log"
        self._settings.write_text(json.dumps(settings))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen([program("mediamtx"), self._settings], stdout=log, stderr=log)
        self.says("listener opened")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def says(self, phrase):
        wait_until(lambda: phrase in self._log.read_text(), explain=self._log.read_text)
