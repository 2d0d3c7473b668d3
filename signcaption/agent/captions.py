"""The live captions, and the events that keep text outputs in step with them."""

import math
import threading
import time
from dataclasses import dataclass
from typing import Literal

from signcaption.agent.handover import Feed
from signcaption.captions.board import CaptionBoard


@dataclass(frozen=True)
class CaptionEvent:
    kind: Literal["word", "undo", "end"]
    """A word was shown, the last word was taken back, or the statement ended."""
    time: float
    """By `time.perf_counter`, like the frames."""
    text: str = ""


class LiveCaptions:
    """Safe to use from any thread. Events arrive in the order in which they changed the screen."""

    def __init__(self) -> None:
        self.board = CaptionBoard()
        self.events: Feed[CaptionEvent] = Feed()
        self.last_added = -math.inf
        self._in_statement = False
        self._drafting = False
        self._lock = threading.RLock()

    def add(self, text: str) -> None:
        with self._lock:
            self.last_added, self._in_statement = time.perf_counter(), True
            self._show(text, self.last_added, is_draft=False)
            self.events.publish(CaptionEvent("word", self.last_added, text))

    def draft(self, text: str) -> None:
        """Shows the word being spelled, in place of its last draft. Text outputs get only whole words."""
        with self._lock:
            if text or self._drafting:
                self._show(text, time.perf_counter(), is_draft=bool(text))

    def undo(self) -> str | None:
        """Takes back the last word and returns it, if there is one."""
        with self._lock:
            self.draft("")
            if (text := self.board.undo()) is not None:
                self.events.publish(CaptionEvent("undo", time.perf_counter(), text))
            return text

    def end_statement(self) -> None:
        with self._lock:
            if self._in_statement:
                self._in_statement = False
                self.draft("")
                self.board.end_statement()
                self.events.publish(CaptionEvent("end", time.perf_counter()))

    def clear(self) -> None:
        with self._lock:
            self.draft("")
            self.end_statement()
            self.board.clear()

    def _show(self, text: str, now: float, is_draft: bool) -> None:
        (self.board.revise if self._drafting else self.board.add)(text, now)
        self._drafting = is_draft
