"""Tells an app that takes frames from a Linux video device from one that only opens it.

v4l2loopback 0.12.7 does not report its readers. But there are only two ways to take frames: mapping the
driver's buffers, which /proc shows, and read(), which inotify reports.
"""

import math
import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from inotify_simple import INotify, flags

# inotify merges equal events, so an open can hide beside a probe's open and close.
RECHECK_SECONDS = 10.0


class DeviceReaders:
    def __init__(self, device: Path) -> None:
        self._device = str(device)
        self._lock = threading.Lock()
        self._events = INotify()
        self._events.add_watch(device, flags.OPEN | flags.CLOSE_WRITE | flags.CLOSE_NOWRITE | flags.ACCESS)
        self._holders: list[str] = []
        self._touched = True
        self._searched_at = -math.inf

    def close(self) -> None:
        with self._lock:
            self._events.close()

    def reading(self) -> bool:
        """Whether another process is streaming from the device, or has read it since the last call."""
        with self._lock:
            if self._events.closed:
                return False
            masks = [event.mask for event in self._events.read(timeout=0)]
            opened = masks.count(flags.OPEN)
            closed = masks.count(flags.CLOSE_WRITE) + masks.count(flags.CLOSE_NOWRITE)
            self._touched |= opened + closed > 0
            # Searching every process is slow, so a probe that has already left does not set it off.
            overdue = self._touched and time.monotonic() - self._searched_at > RECHECK_SECONDS
            if opened != closed or overdue:
                self._holders = [pid for pid in _other_processes() if self._is_open_in(pid)]
                self._touched, self._searched_at = False, time.monotonic()
            return flags.ACCESS in masks or any(self._is_mapped_in(pid) for pid in self._holders)

    def _is_open_in(self, pid: str) -> bool:
        # Processes and their files come and go, and those of other users are closed to us.
        with suppress(OSError):
            for entry in Path("/proc", pid, "fd").iterdir():
                with suppress(FileNotFoundError):
                    if str(entry.readlink()) == self._device:
                        return True
        return False

    def _is_mapped_in(self, pid: str) -> bool:
        try:
            return os.fsencode(f" {self._device}\n") in Path("/proc", pid, "maps").read_bytes()
        except OSError:
            return False


def _other_processes() -> list[str]:
    own = str(os.getpid())
    return [entry.name for entry in Path("/proc").iterdir() if entry.name.isdigit() and entry.name != own]
