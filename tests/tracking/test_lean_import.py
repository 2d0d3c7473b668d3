import subprocess
import sys

PROGRAM = """
import sys
import numpy as np
from signcaption.tracking.lean_import import leave_out_unused_mediapipe
from signcaption.tracking.still_hands import StillHands
from signcaption.tracking.tracker import Tracker

leave_out_unused_mediapipe()
image = np.zeros((90, 160, 3), np.uint8)
with Tracker() as tracker, StillHands() as finder:
    tracker.track(image, 0)
    finder.find(image, thorough=False)
print(sorted({"mediapipe", "matplotlib", "sounddevice"} & set(sys.modules)))
"""


def test_tracking_works_without_plotting_or_sound():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=300)
    assert result.stdout.strip() == "['mediapipe']", result.stderr


def test_the_run_command_loads_nothing_heavy_before_the_picture():
    program = "import sys, signcaption.cli.run; print({'av', 'aiortc', 'mediapipe'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300)
    assert result.stdout.strip() == "set()", result.stderr
