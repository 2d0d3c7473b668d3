"""Which words are on screen, on which lines, and for how long."""

import math
import threading
from collections import deque
from dataclasses import dataclass

from signcaption.captions.lines import LINE_LENGTH, MOST_LINES, clean, fits, pieces

HOLD_SECONDS = 5.0
FADE_SECONDS = 0.5
# Lines that have scrolled away come back when later words are undone.
REMEMBERED_LINES = 16


@dataclass(frozen=True)
class Caption:
    lines: tuple[str, ...] = ()
    opacity: float = 0.0


@dataclass(frozen=True, eq=False)
class _Entry:
    text: str
    starts_statement: bool


class CaptionBoard:
    """Two lines that roll up as words arrive and fade after a pause. Safe to share between threads.

    Set `line_length` to the overlay's, so that large text wraps earlier instead of shrinking.
    """

    def __init__(self, line_length: int = LINE_LENGTH) -> None:
        self.line_length = line_length
        self._lines: deque[list[tuple[str, _Entry]]] = deque(maxlen=REMEMBERED_LINES)
        self._last_added = -math.inf
        self._statement_ended = False
        self._lock = threading.RLock()

    def add(self, text: str, time: float) -> None:
        if not (text := clean(text)):
            return
        with self._lock:
            if self._opacity(time) == 0:
                self._lines.clear()
            entry = _Entry(text, self._statement_ended)
            for piece in pieces(text, self.line_length):
                if not self._continues_line(piece):
                    self._lines.append([])
                self._lines[-1].append((piece, entry))
                self._statement_ended = False
            self._last_added = time

    def revise(self, text: str, time: float) -> None:
        """Replaces the text added last, with no frame in between that lacks both."""
        with self._lock:
            self.undo()
            self.add(text, time)

    def end_statement(self) -> None:
        """Starts the next word on a new line."""
        with self._lock:
            self._statement_ended = True

    def undo(self) -> str | None:
        """Takes back the text added last and returns it, or None if there is none."""
        with self._lock:
            if not self._lines:
                return None
            _, entry = self._lines[-1][-1]
            while self._lines and self._lines[-1][-1][1] is entry:
                self._lines[-1].pop()
                if not self._lines[-1]:
                    self._lines.pop()
            self._statement_ended = entry.starts_statement
            return entry.text

    def clear(self) -> None:
        with self._lock:
            self._lines.clear()

    def at(self, time: float) -> Caption:
        with self._lock:
            opacity = self._opacity(time)
            if not self._lines or opacity == 0:
                return Caption()
            shown = list(self._lines)[-MOST_LINES:]
            return Caption(tuple(" ".join(piece for piece, _ in line) for line in shown), opacity)

    def _continues_line(self, piece: str) -> bool:
        if self._statement_ended or not self._lines:
            return False
        return fits([*(earlier for earlier, _ in self._lines[-1]), piece], self.line_length)

    def _opacity(self, time: float) -> float:
        left = self._last_added + HOLD_SECONDS + FADE_SECONDS - time
        return min(1.0, max(0.0, left / FADE_SECONDS))
