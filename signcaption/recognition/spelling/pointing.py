"""Thai vowels and marks, from where an index finger points on the other, open hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from signcaption.recognition.spelling.geometry import INDEX_TIP, WRIST, palm_centre, palm_size, reach
from signcaption.recognition.spelling.symbols import Symbol
from signcaption.tracking.landmarks import Floats

PALM = 21
"""The palm's centre, as one more landmark."""
TOUCHES = {
    4: "ำ",
    8: "ะ",
    12: "ุ",
    16: "เ",
    20: "์",
    2: "็",
    5: "า",
    9: "ู",
    13: "แ",
    17: "ฤ",
    PALM: "ั",
    WRIST: "ฯ",
}
STROKES = {4: "ๆ", 8: "่", 12: "้", 16: "๊", 20: "๋"}

STRAIGHT, CURLED = 0.75, 0.5
TOUCH_SECONDS = 0.26
LONGEST_STROKE_SECONDS = 0.8
# A covered hand is often lost for a few frames.
LONGEST_GAP_SECONDS = 0.4
# In lengths of the open hand's palm.
NEAR_DISTANCE = 2.5
TOUCH_DISTANCE = 0.28
LEAVE_DISTANCE = 0.45
STROKE_DISTANCE = 0.7
# The cosine between a stroke and its finger. Drawing the hand back in any other direction is no stroke.
STROKE_ALIGNMENT = 0.8


@dataclass
class _Touch:
    target: int
    start: float
    end: float
    left: bool = False
    symbol: Symbol | None = None


class Pointing:
    def __init__(self) -> None:
        self._touch: _Touch | None = None
        self._last_seen = -np.inf

    def active(self, time: float) -> bool:
        """Whether one hand points at the other, so that neither is making a letter."""
        return time - self._last_seen <= LONGEST_GAP_SECONDS

    def push(self, time: float, hands: Sequence[Floats]) -> Symbol | None:
        """The symbol that this frame begins, if any. A stroke turns its touch's symbol into its own."""
        if not self.active(time):
            self._touch = None
        if (pair := _pointing_pair(hands)) is None:
            if hands and not any(_points(hand) or _is_open(hand) for hand in hands):
                self._last_seen = -np.inf
            return None
        self._last_seen = time
        tip, places = pair
        distances = {target: float(np.linalg.norm(tip - places[target])) for target in TOUCHES}
        nearest, touch = min(distances, key=distances.__getitem__), self._touch
        if touch and distances[touch.target] > LEAVE_DISTANCE:
            touch.left = True
        # Knuckles lie close together, so a touch keeps its target until another is clearly nearer.
        if (
            touch
            and not touch.left
            and distances[touch.target] <= min(TOUCH_DISTANCE, 2 * distances[nearest])
        ):
            touch.end = time
            return self._announce(touch, TOUCHES, time) if time - touch.start >= TOUCH_SECONDS else None
        if distances[nearest] <= TOUCH_DISTANCE:
            self._touch = _Touch(nearest, time, time)
        elif touch and _strokes_away(touch, tip, places, time):
            self._touch = None
            return self._announce(touch, STROKES, time)
        return None

    def _announce(self, touch: _Touch, marks: dict[int, str], time: float) -> Symbol | None:
        begun = touch.symbol is None
        touch.symbol = touch.symbol or Symbol({}, touch.start, time)
        touch.symbol.chances, touch.symbol.end = {marks[touch.target]: 1.0}, time
        return touch.symbol if begun else None


def _points(hand: Floats) -> bool:
    index, *others = reach(hand)
    return bool(index > CURLED > max(others))


def _is_open(hand: Floats) -> bool:
    return bool(reach(hand).min() > STRAIGHT)


def _pointing_pair(hands: Sequence[Floats]) -> tuple[Floats, Floats] | None:
    """The pointing fingertip and the places on the open hand, in lengths of that hand's palm."""
    for pointer, opened in permutations(hands, 2):
        if _points(pointer) and _is_open(opened):
            palm = palm_size(opened)
            tip, places = (
                pointer[INDEX_TIP, :2] / palm,
                np.vstack([opened[:, :2], palm_centre(opened)]) / palm,
            )
            if np.linalg.norm(tip - places[PALM]) < NEAR_DISTANCE:
                return tip, places
    return None


def _strokes_away(touch: _Touch, tip: Floats, places: Floats, time: float) -> bool:
    # Passing over a fingertip on the way out lasts a single frame.
    if touch.target not in STROKES or touch.end == touch.start or time - touch.end > LONGEST_STROKE_SECONDS:
        return False
    finger, stroke = places[touch.target] - places[touch.target - 2], tip - places[touch.target]
    length = np.linalg.norm(stroke)
    return bool(
        length >= STROKE_DISTANCE and stroke @ finger >= STROKE_ALIGNMENT * length * np.linalg.norm(finger)
    )
