"""What the agent's parts report about themselves."""

import logging
import time
from collections import deque
from statistics import fmean

from signcaption.errors import SignCaptionError

RATE_WINDOW_SECONDS = 2.0
PACE_WINDOW_JOBS = 15
log = logging.getLogger(__name__)


class Problem:
    """What is wrong with one part now, if anything. A fault that repeats is logged once."""

    def __init__(self, recovery: str) -> None:
        self.message: str | None = None
        self._recovery = recovery

    def report(self, message: str) -> None:
        if message != self.message:
            log.warning("%s", message)
        self.message = message

    def resolve(self) -> None:
        if self.message:
            log.info("%s", self._recovery)
        self.message = None


def describe(error: Exception, part: str) -> str:
    """One line for the user. A stranger's message is left out, because it could quote a caption."""
    if isinstance(error, SignCaptionError):
        return str(error)
    return f"{part} failed with {type(error).__name__} and is being restarted."


class PaceMeter:
    """Whether a repeated job has lately taken longer than the time that there is for it."""

    def __init__(self, allowed_seconds: float) -> None:
        self._allowed_seconds = allowed_seconds
        self._durations: deque[float] = deque(maxlen=PACE_WINDOW_JOBS)

    def add(self, seconds: float) -> None:
        self._durations.append(seconds)

    @property
    def behind(self) -> bool:
        durations = self._durations.copy()
        return len(durations) == PACE_WINDOW_JOBS and fmean(durations) > self._allowed_seconds


class RateMeter:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=512)

    def tick(self) -> None:
        self._times.append(time.perf_counter())

    @property
    def per_second(self) -> float:
        since = time.perf_counter() - RATE_WINDOW_SECONDS
        return sum(moment > since for moment in self._times.copy()) / RATE_WINDOW_SECONDS
