"""Keeps the agent's memory small."""

import ctypes
import sys

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts. glibc would give each its own heap, and keep the slack of them all."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
