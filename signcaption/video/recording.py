"""The live picture, recorded to a file."""

import threading
from pathlib import Path
from types import TracebackType
from typing import Self

from signcaption.errors import SignCaptionError
from signcaption.video.frame import Frame


class Recording:
    """An output whose `with` block is the life of its file, so that opening it again overwrites nothing."""

    def __init__(self, path: Path, width: int, height: int) -> None:
        from signcaption.video.writer import VideoWriter  # a webcam call need not load FFmpeg

        self.name = str(path)
        self._writer = VideoWriter(path, width, height)
        self._writing = threading.Lock()
        self._failure: SignCaptionError | None = None

    def __enter__(self) -> Self:
        self._writer.__enter__()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with self._writing:
            if self._failure and not error:
                self._writer.__exit__(SignCaptionError, self._failure, None)
                raise self._failure
            self._writer.__exit__(kind, error, trace)

    def open(self) -> None:
        if self._failure:
            raise self._failure.with_traceback(None)

    def send(self, frame: Frame) -> None:
        with self._writing:
            try:
                self._writer.write(frame)
            except SignCaptionError as error:
                self._failure = error
                raise

    def watched(self) -> bool:
        return self._failure is None

    def close(self) -> None:
        """The file is finished by the end of the `with` block."""
