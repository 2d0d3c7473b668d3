"""MediaPipe's hand landmark model on its own, aimed at a region of our choosing."""

import math
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from signcaption.tracking.landmarks import Floats

# These follow MediaPipe's own graph, so that a photo gets the landmarks that live video would.
INPUT_PIXELS = 224
DEPTH_SCALE = 0.4
REGION_POINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
REGION_SCALE = 2.0
REGION_SHIFT = 0.1


@dataclass(frozen=True)
class Region:
    """A square in a picture, in pixels."""

    centre: tuple[float, float]
    side: float
    turn: float
    """Radians clockwise from upright to where the fingers point."""

    @classmethod
    def around(cls, hand: Floats) -> Self:
        along = (hand[5, :2] + hand[13, :2]) / 4 + hand[9, :2] / 2 - hand[0, :2]
        turn = math.atan2(along[0], -along[1])
        upright = hand[REGION_POINTS, :2] @ _rotation(turn)
        low, high = upright.min(axis=0), upright.max(axis=0)
        x, y = _rotation(turn) @ ((low + high) / 2 - (0, REGION_SHIFT * (high - low)[1]))
        return cls((x, y), REGION_SCALE * float((high - low).max()), turn)


@dataclass(frozen=True)
class Sighting:
    hand: Floats
    """21 × 3, in pixels."""
    presence: float
    """The model's belief that a hand is there at all."""


class HandModel:
    def __init__(self) -> None:
        from ai_edge_litert.interpreter import Interpreter

        network = files("mediapipe") / "modules" / "hand_landmark" / "hand_landmark_full.tflite"
        self._interpreter = Interpreter(model_content=network.read_bytes(), num_threads=1)
        self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._points, self._presence = (one["index"] for one in self._interpreter.get_output_details()[:2])

    def look(self, rgb: NDArray[np.uint8], region: Region) -> Sighting:
        scale = region.side / INPUT_PIXELS
        linear = _rotation(region.turn) * scale
        offset = region.centre - linear @ np.full(2, INPUT_PIXELS / 2)
        patch = cv2.warpAffine(
            rgb,
            np.column_stack([linear, offset]),
            (INPUT_PIXELS, INPUT_PIXELS),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        self._interpreter.set_tensor(self._input, patch[None].astype(np.float32) / 255)
        self._interpreter.invoke()
        points = self._interpreter.get_tensor(self._points).reshape(21, 3)
        hand = np.column_stack([points[:, :2] @ linear.T + offset, points[:, 2] * scale / DEPTH_SCALE])
        return Sighting(hand.astype(np.float32), self._interpreter.get_tensor(self._presence).item())


def _rotation(turn: float) -> NDArray[np.float64]:
    return np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
