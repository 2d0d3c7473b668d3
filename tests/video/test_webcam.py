import sys

import cv2
import numpy as np
import pytest

from signcaption.video import v4l2
from signcaption.video.source import CameraError, Trouble
from signcaption.video.webcam import webcam_opener
from tests.hardware import FakeWebcam, plug_in


@pytest.fixture
def hardware(monkeypatch):
    webcam = FakeWebcam(0, "Laptop camera")
    plug_in(monkeypatch, webcam)
    return webcam


def open_webcam():
    return webcam_opener("", 1280, 720)()


def test_mjpg_is_asked_for_on_both_sides_of_the_size(hardware):
    assert open_webcam().read().image.shape == (180, 320, 3)
    asked = hardware.captures[0].asked
    mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    size = asked.index((cv2.CAP_PROP_FRAME_WIDTH, 1280))
    assert mjpg in asked[:size]
    assert mjpg in asked[size:]


@pytest.mark.parametrize("junk", [None, np.zeros((1, 921600), np.uint8), np.zeros((1, 307200, 3), np.uint8)])
def test_success_without_a_picture_is_a_failure_and_closes_the_webcam(hardware, junk):
    hardware.image = lambda: junk
    with pytest.raises(CameraError):
        open_webcam()
    assert not hardware.is_open


@pytest.mark.parametrize("shape", [(1, -1), (1, -1, 3)])
def test_a_picture_handed_over_as_one_row_is_restored(hardware, shape):
    picture = hardware.image
    hardware.image = lambda: picture().reshape(shape)
    assert open_webcam().read().image.shape == (180, 320, 3)


def test_a_still_picture_from_another_program_is_not_frozen(hardware):
    hardware.physical, hardware.repeating = False, True
    webcam = open_webcam()
    assert webcam.read().time < webcam.read().time


@pytest.mark.parametrize(
    ("system", "advice"), [("linux", "Close the app"), ("win32", "Privacy"), ("darwin", "Privacy")]
)
def test_a_busy_webcam_names_the_fix(hardware, monkeypatch, system, advice):
    monkeypatch.setattr(sys, "platform", system)
    hardware.busy = True
    with pytest.raises(CameraError, match=f'"Laptop camera" is busy.*{advice}'):
        open_webcam()


def test_a_forbidden_webcam_names_the_group(hardware, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(v4l2.Device, "is_forbidden", True)
    hardware.busy = True
    with pytest.raises(CameraError, match="usermod -aG video") as refusal:
        open_webcam()
    assert refusal.value.trouble is Trouble.FORBIDDEN
