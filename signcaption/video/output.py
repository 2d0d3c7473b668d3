"""What the live agent needs from wherever its frames go."""

from typing import Protocol

from signcaption.video.frame import Frame


class Output(Protocol):
    """Each output has its own thread, so it may block. One that raises is closed and opened again."""

    name: str

    def open(self) -> None:
        """Raises SignCaptionError, leaving nothing open, if the output cannot work now."""

    def send(self, frame: Frame) -> None:
        """Takes a captioned frame of the agent's fixed size. Other outputs share it: do not draw on it."""

    def watched(self) -> bool | None:
        """Whether anyone takes the frames now, or None if there is no way to tell.

        Called a few times a second from another thread, whether the output is open or not.
        """

    def close(self) -> None: ...
