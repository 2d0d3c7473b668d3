"""Importing any of MediaPipe imports all of it, with Matplotlib for plots and PortAudio for sound."""

import sys
from types import ModuleType

UNUSED = (
    "mediapipe.tasks",
    "mediapipe.tasks.python",
    "mediapipe.python.solutions.drawing_styles",
    "mediapipe.python.solutions.drawing_utils",
)


def leave_out_unused_mediapipe() -> None:
    """Only for a process that is ours alone, because nothing in it can use those parts afterwards."""
    if "mediapipe" not in sys.modules:
        for name in UNUSED:
            sys.modules[name] = ModuleType(name)
