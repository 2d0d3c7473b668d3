"""What was captioned since the agent started. It is kept in memory only."""

import threading
import time
from collections import deque
from itertools import groupby, islice
from typing import Any, NamedTuple

from signcaption.agent.captions import CaptionEvent

# Over a day of signing without a break.
MOST_WORDS = 100_000
RECENT_WORDS = 500


class _Said(NamedTuple):
    statement: int
    time: float
    text: str


class History:
    def __init__(self) -> None:
        self.revision = 0
        """Rises with every change."""
        self._words: deque[_Said] = deque(maxlen=MOST_WORDS)
        self._statement = 0
        self._lock = threading.Lock()

    def follow(self, event: CaptionEvent) -> None:
        with self._lock:
            if event.kind == "end":
                self._statement += 1
                return
            if event.kind == "word":
                self._words.append(_Said(self._statement, time.time(), event.text))
            elif event.kind == "undo" and self._words:
                self._words.pop()
            self.revision += 1

    def erase(self) -> None:
        with self._lock:
            self._words.clear()
            self.revision += 1

    def recent(self) -> list[dict[str, Any]]:
        return self.statements(RECENT_WORDS)

    def statements(self, most_words: int = MOST_WORDS) -> list[dict[str, Any]]:
        """The newest ones, oldest first, each with the Unix time of its first word."""
        with self._lock:
            newest = list(islice(reversed(self._words), most_words))
        statements = (list(words) for _, words in groupby(reversed(newest), lambda word: word.statement))
        return [
            {"id": words[0].statement, "time": words[0].time, "text": " ".join(word.text for word in words)}
            for words in statements
        ]
