"""Webcams that tests can unplug, occupy and freeze. They stand in for OpenCV, so all our own code runs."""

import itertools
import threading
import time

import cv2
import numpy as np

from signcaption.video import cameras
from signcaption.video.cameras import Camera


class FakeWebcam:
    """Films a flat grey of its own `shade`, with one pixel of noise."""

    def __init__(self, index, name, shade=100, physical=True):
        self.index, self.name, self.shade, self.physical = index, name, shade, physical
        self.size = (320, 180)
        self.plugged = True
        self.busy = False
        self.repeating = False
        self.responding = threading.Event()
        self.responding.set()
        self.captures = []
        self._noise = itertools.cycle(range(256))

    @property
    def is_open(self):
        return any(capture.isOpened() for capture in self.captures)

    def image(self):
        image = np.full((self.size[1], self.size[0], 3), self.shade, np.uint8)
        image[1, 1] = 0 if self.repeating else next(self._noise)
        return image


class FakeCapture:
    def __init__(self, webcam):
        self._webcam = webcam
        self._open = webcam.plugged and not webcam.busy
        self.asked = []
        self.hung = False
        webcam.captures.append(self)

    def isOpened(self):
        return self._open

    def set(self, name, value):
        self.asked.append((name, value))

    def get(self, name):
        return self._webcam.size[[cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT].index(name)]

    def read(self):
        time.sleep(1 / 30)
        self._webcam.responding.wait()
        while self.hung:
            time.sleep(0.05)
        return (True, self._webcam.image()) if self._webcam.plugged else (False, None)

    def release(self):
        self._open = False


def plug_in(monkeypatch, *webcams):
    def listed():
        return [Camera(each.index, each.name, cv2.CAP_ANY, each.physical) for each in webcams if each.plugged]

    def capture(index, backend):
        return FakeCapture(next(webcam for webcam in webcams if webcam.index == index))

    monkeypatch.setattr(cameras, "_all_cameras", listed)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(cameras.v4l2.Device, "is_forbidden", False)
