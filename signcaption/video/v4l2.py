"""Linux's video devices, as sysfs and the V4L2 interface describe them."""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SYSFS = Path("/sys/class/video4linux")
PERMISSION_FIX = "Run `sudo usermod -aG video $USER`, then log out and in."

# From linux/videodev2.h.
VIDIOC_QUERYCAP = 0x80685600
VIDIOC_STREAMON = 0x40045612
CAPABILITY = struct.Struct("=88xI12x")  # only `device_caps` of struct v4l2_capability
CAN_CAPTURE = 0x1
CAN_OUTPUT = 0x2
OUTPUT_BUFFERS = struct.pack("i", 2)


@dataclass(frozen=True)
class Device:
    number: int
    name: str

    @property
    def path(self) -> Path:
        return Path(f"/dev/video{self.number}")

    @property
    def is_loopback(self) -> bool:
        return (self._sysfs / "max_openers").exists()

    @property
    def is_forbidden(self) -> bool:
        return self.path.exists() and not os.access(self.path, os.R_OK | os.W_OK)

    @property
    def _sysfs(self) -> Path:
        return SYSFS / f"video{self.number}"

    def can(self, capability: int) -> bool:
        """Asks the driver. This does not start a webcam or its light."""
        (capabilities,) = CAPABILITY.unpack(self._ask(VIDIOC_QUERYCAP, bytes(CAPABILITY.size)))
        return bool(capabilities & capability)

    def loopback_size(self) -> tuple[int, int] | None:
        """The picture size that a loopback device is bound to, for as long as anyone has it open."""
        size = re.search(r":(\d+)x(\d+)", (self._sysfs / "format").read_text())
        return (int(size[1]), int(size[2])) if size else None

    def free_for_writing(self) -> None:
        """v4l2loopback 0.12.7 takes a second writer only after one that streamed has closed the device."""
        if not self.can(CAN_OUTPUT):
            # With no format set the request fails, but it has its effect first.
            with suppress(OSError):
                self._ask(VIDIOC_STREAMON, OUTPUT_BUFFERS)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps other users' agents off the device, or raises BlockingIOError. A kill releases it."""
        import fcntl  # not on Windows

        with self._opened() as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield

    def _ask(self, request: int, argument: bytes) -> bytes:
        import fcntl  # not on Windows

        with self._opened() as descriptor:
            return fcntl.ioctl(descriptor, request, argument)

    @contextmanager
    def _opened(self) -> Iterator[int]:
        descriptor = os.open(self.path, os.O_RDWR | os.O_NONBLOCK)
        try:
            yield descriptor
        finally:
            os.close(descriptor)


def list_devices() -> list[Device]:
    devices = []
    for folder in SYSFS.glob("video*"):
        with suppress(OSError):  # unplugged just now
            # The kernel cuts a name at 31 bytes, even inside a letter.
            name = (folder / "name").read_text("utf-8", errors="ignore").strip()
            devices.append(Device(int(folder.name.removeprefix("video")), name))
    return sorted(devices, key=lambda device: device.number)
