"""The guest's webcam, and a program that watches the virtual camera as a meeting app would."""

import shlex
from contextlib import contextmanager

import cv2
import numpy as np

from tests.waiting import wait_until

WIDTH, HEIGHT = 640, 360
FRAME_BYTES = WIDTH * HEIGHT * 3 // 2
WEBCAM_NAME = "vivid-000-vid-cap"


def device_named(guest, name):
    found = guest.run(f"grep -lx {shlex.quote(name)} /sys/class/video4linux/*/name").stdout
    return "/dev/" + found.split("/")[-2]


class VividWebcam:
    """The kernel's test camera. It shows colour bars, and refuses a second user as a real webcam does."""

    def __init__(self, guest):
        self._guest = guest
        guest.run("modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0")

    @property
    def path(self):
        return device_named(self._guest, WEBCAM_NAME)

    def is_open_in(self, job):
        return f"{self.path}\n" in self._guest.run(f"readlink /proc/{job.pid}/fd/*", check=False).stdout

    @contextmanager
    def unplugged(self):
        self._guest.run("echo vivid.0 >/sys/bus/platform/drivers/vivid/unbind")
        try:
            yield
        finally:
            self._guest.run("echo vivid.0 >/sys/bus/platform/drivers/vivid/bind")

    @contextmanager
    def busy(self):
        with self._guest.start(f"v4l2-ctl -d {self.path} -v width=320,height=180 -p 2 --stream-mmap") as user:
            wait_until(lambda: "<" in user.log, explain=lambda: user.log)  # one mark for each frame
            yield


def shows_colour_bars(image):
    yellow, cyan = (image[HEIGHT // 2, WIDTH * (2 * bar + 1) // 16] > 128 for bar in (1, 2))
    return yellow.tolist() == [False, True, True] and cyan.tolist() == [True, True, False]


class Viewer:
    """v4l2-ctl, reading "SignCaption camera" for the length of a `with` block."""

    def __init__(self, guest):
        self._guest = guest
        self._file = guest.share / "viewed.yuv"

    def __enter__(self):
        self._file.write_bytes(b"")
        self._frames = self._file.open("rb")
        device = device_named(self._guest, "SignCaption camera")
        self._job = self._guest.start(f"v4l2-ctl -d {device} --stream-mmap --stream-to=/share/viewed.yuv")
        return self

    def __exit__(self, *_):
        self._job.end("KILL")
        self._frames.close()
        self._file.unlink()

    def next_frame(self):
        def arrived():
            return self._file.stat().st_size >= self._frames.tell() + FRAME_BYTES

        wait_until(arrived, explain=lambda: self._job.log)
        planes = np.frombuffer(self._frames.read(FRAME_BYTES), np.uint8).reshape(-1, WIDTH)
        image = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_I420)
        cv2.imwrite(str(self._guest.share / "last-viewed.png"), image)  # to look at after a failure
        return image

    def sees(self, looks_right):
        """Reads on until a frame looks right."""
        wait_until(lambda: looks_right(self.next_frame()), timeout=120, interval=0)
