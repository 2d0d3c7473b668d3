"""A window with the captioned picture, for a computer that has no virtual camera yet.

The window is a process of its own: Qt aborts where there is no display, and macOS wants its main thread.
"""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

import cv2
import numpy as np

from signcaption.errors import SignCaptionError
from signcaption.video.frame import Frame

TITLE = "SignCaption preview"
READY = b"ready\n"
ESCAPE = 27


class Preview:
    name = "a preview window"

    def __init__(self, width: int, height: int, on_dismissed: Callable[[], None]) -> None:
        self._command = [sys.executable, "-P", "-m", __name__, str(width), str(height)]
        self._on_dismissed = on_dismissed

    def open(self) -> None:
        pipe = subprocess.PIPE
        self._window = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._window.stdin and self._window.stdout
        self._frames = self._window.stdin
        if READY not in self._window.stdout:
            self.close()
            raise SignCaptionError("There is no display for a preview. Record with --output FILE instead.")

    def send(self, frame: Frame) -> None:
        try:
            self._frames.write(frame.image.tobytes())
            self._frames.flush()
        except OSError:
            self._on_dismissed()

    def watched(self) -> bool:
        return True

    def close(self) -> None:
        with suppress(OSError), self._window:
            self._window.kill()


def _show_frames(width: int, height: int) -> None:
    cv2.namedWindow(TITLE, cv2.WINDOW_NORMAL | cv2.WINDOW_GUI_NORMAL)
    cv2.resizeWindow(TITLE, width, height)
    sys.stdout.buffer.write(READY)
    sys.stdout.flush()
    while len(pixels := sys.stdin.buffer.read(size := width * height * 3)) == size:
        cv2.imshow(TITLE, np.frombuffer(pixels, np.uint8).reshape(height, width, 3))
        if cv2.waitKey(1) == ESCAPE or cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) < 1:
            return


if __name__ == "__main__":
    _show_frames(*map(int, sys.argv[1:]))
