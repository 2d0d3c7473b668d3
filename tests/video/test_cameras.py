import sys
from types import SimpleNamespace

import cv2
import pytest

from signcaption.video import v4l2
from signcaption.video.cameras import find_camera, list_cameras
from signcaption.video.source import CameraError
from tests.hardware import FakeWebcam, plug_in


@pytest.fixture
def desk(monkeypatch):
    plug_in(
        monkeypatch,
        FakeWebcam(0, "SignCaption camera", physical=False),
        FakeWebcam(1, "Screen share", physical=False),
        FakeWebcam(2, "Laptop camera IR"),
        FakeWebcam(4, "Laptop camera"),
        FakeWebcam(6, "กล้อง USB"),
    )


@pytest.mark.parametrize(
    ("choice", "index"),
    [("", 2), ("4", 4), ("๖", 6), ("/dev/video1", 1), (" laptop CAMERA ", 4), ("กล้อง", 6), ("camera", 2)],
)
def test_a_camera_is_found_as_people_type_it(desk, choice, index):
    assert find_camera(choice).index == index


@pytest.mark.parametrize("choice", ["0", "/dev/video0", "signcaption camera", "SignCaption"])
def test_our_own_camera_is_never_the_source(desk, choice):
    with pytest.raises(CameraError, match="cannot be the source"):
        find_camera(choice)


def test_an_unknown_camera_is_answered_with_the_known_ones(desk):
    with pytest.raises(
        CameraError, match=r'"Logitech" was not found. Choose one of: 2 "Laptop camera IR", 4'
    ):
        find_camera("Logitech")


def test_no_camera_but_ours(monkeypatch):
    plug_in(monkeypatch, FakeWebcam(0, "SignCaption camera"))
    with pytest.raises(CameraError, match=r"No webcam was found\. Plug one in"):
        find_camera("")


def test_linux_leaves_out_devices_that_carry_only_metadata(monkeypatch, tmp_path):
    for number in (0, 1, 10, 2):
        (tmp_path / f"video{number}").mkdir()
        (tmp_path / f"video{number}/name").write_bytes("USB กล้อง".encode()[:-1] + b"\n")
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(v4l2, "SYSFS", tmp_path)
    monkeypatch.setattr(v4l2.Device, "can", lambda device, _: device.number != 1)
    assert [(camera.index, camera.name) for camera in list_cameras()] == [(n, "USB กล้อ") for n in (0, 2, 10)]


@pytest.mark.parametrize(
    ("system", "backend", "built_in", "vendor"),
    [
        ("win32", cv2.CAP_DSHOW, "Integrated Webcam", 1),
        ("darwin", cv2.CAP_AVFOUNDATION, "FaceTime HD Camera", None),
    ],
)
def test_windows_and_macos_by_the_contract_of_their_library(monkeypatch, system, backend, built_in, vendor):
    found = [("OBS Virtual Camera", None), ("SignCaption camera", None), ("mmhmm", None), (built_in, vendor)]
    by_backend = {
        backend: [SimpleNamespace(index=n, name=name, vid=vid) for n, (name, vid) in enumerate(found)]
    }
    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=by_backend.get)
    )
    monkeypatch.setattr(sys, "platform", system)
    assert [(each.index, each.backend) for each in list_cameras()] == [(3, backend), (2, backend)]
