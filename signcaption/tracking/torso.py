"""Measures the picture by the signer's shoulders."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from signcaption.tracking.landmarks import SHOULDERS, Floats

# In shoulder widths. Recognition ignores a hand that is further below the shoulders than this.
REST_DEPTH = 1.1
ARM_REACH = 1.5
WATCHED_ABOVE, WATCHED_BELOW = 0.45, 0.2


@dataclass(frozen=True)
class Torso:
    centre: tuple[float, float]
    """Between the shoulders, in frame widths and heights, as are all points here."""
    shoulder_width: tuple[float, float]
    """The same length, in frame widths and in frame heights."""
    left_is_at: float
    """1 if the person's left shoulder is on the picture's right, else -1."""

    @classmethod
    def of(cls, pose: Floats, aspect: float) -> Self:
        left, right = pose[SHOULDERS, :2]
        across, down = (left - right).tolist()
        width = max(float(np.hypot(across, down / aspect)), 1e-3)
        x, y = ((left + right) / 2).tolist()
        return cls((x, y), (width, width * aspect), 1 if across >= 0 else -1)

    def depth(self, point: Floats) -> float:
        """Shoulder widths below the shoulders."""
        return (float(point[1]) - self.centre[1]) / self.shoulder_width[1]

    def length(self, step: Floats) -> float:
        """In shoulder widths."""
        return float(np.hypot(*(step[:2] / self.shoulder_width)))

    def way_up(self, side: int) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the box that a lowered hand must cross to begin a sign."""
        (x, y), (width, height) = self.centre, self.shoulder_width
        outside = x + ARM_REACH * width * self.left_is_at * (-1 if side else 1)
        line = min(y + REST_DEPTH * height, 1)
        top, bottom = line - WATCHED_ABOVE * height, line + WATCHED_BELOW * height
        return min(x, outside), top, max(x, outside), bottom
