"""MediaPipe Holistic behind a small interface."""

import math
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from signcaption.tracking.install_path import make_models_reachable
from signcaption.tracking.landmarks import LEFT_HAND, POINT_COUNT, POSE, RIGHT_HAND, Landmarks

TRACKING_RATE_HZ = 15
# Holistic's models see crops of at most 256 pixels, so a larger frame only costs time.
LONGEST_SIDE_PIXELS = 1280


class Tracker:
    """Follows the most prominent person through the frames of one video."""

    def __init__(self) -> None:
        # Imported here because it takes a second, and the picture must start before that.
        from mediapipe.python.solutions.holistic import Holistic

        make_models_reachable()
        self._holistic = Holistic()
        self._last_tick = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._holistic.close()

    def wants(self, time: float) -> bool:
        """Whether a frame captured at this time is worth tracking: recognition needs 15 a second."""
        return _tick(time) != self._last_tick

    def track(self, image: NDArray[np.uint8], time: float) -> Landmarks:
        """Finds the landmarks in a BGR image."""
        self._last_tick = _tick(time)
        found = self._process(image)
        points = np.full((POINT_COUNT, 3), np.nan, np.float32)
        for rows, part in (
            (POSE, found.pose_landmarks),
            (LEFT_HAND, found.left_hand_landmarks),
            (RIGHT_HAND, found.right_hand_landmarks),
        ):
            if part:
                points[rows] = [(point.x, point.y, point.z) for point in part.landmark]
        return Landmarks(time, points, aspect=image.shape[1] / image.shape[0])

    def all_values(self, image: NDArray[np.uint8], time: float) -> NDArray[np.float32]:
        """Holistic's 1,662 raw values, face mesh included and zero where unseen, as the paper uses them."""
        self._last_tick = _tick(time)
        found = self._process(image)
        parts = (
            (found.pose_landmarks, 33, ("x", "y", "z", "visibility")),
            (found.face_landmarks, 468, ("x", "y", "z")),
            (found.left_hand_landmarks, 21, ("x", "y", "z")),
            (found.right_hand_landmarks, 21, ("x", "y", "z")),
        )
        values: list[float] = []
        for part, count, fields in parts:
            if part:
                values += [getattr(point, field) for point in part.landmark for field in fields]
            else:
                values += [0.0] * (count * len(fields))
        return np.array(values, np.float32)

    def _process(self, image: NDArray[np.uint8]) -> Any:
        shrink = LONGEST_SIDE_PIXELS / max(image.shape[:2])
        small = image if shrink >= 1 else cv2.resize(image, None, None, shrink, shrink, cv2.INTER_AREA)
        return self._holistic.process(cv2.cvtColor(small, cv2.COLOR_BGR2RGB))


def _tick(time: float) -> int:
    # The offset keeps the frames of 15, 30 and 60 fps video clear of the boundaries between ticks.
    return math.floor(time * TRACKING_RATE_HZ + 0.125)
