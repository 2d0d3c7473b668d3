"""A video file that stands in for a webcam."""

import time
from pathlib import Path

from signcaption.video.frame import Frame


class Playback:
    """Gives each frame when it is due, counting from the first read."""

    live = False

    def __init__(self, path: Path) -> None:
        from signcaption.video.reader import VideoReader  # a webcam call need not load FFmpeg

        self.name = str(path)
        self._reader = VideoReader(path)
        self._frames = iter(self._reader)
        self._started: float | None = None

    def read(self) -> Frame | None:
        frame = next(self._frames, None)
        if frame is None:
            return None
        if self._started is None:
            self._started = time.perf_counter()
        due = self._started + frame.time
        time.sleep(max(0.0, due - time.perf_counter()))
        return Frame(frame.image, due)

    def close(self) -> None:
        self._reader.close()
