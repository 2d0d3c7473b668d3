"""Waiting on conditions, so that tests pass on a loaded machine and end early on an idle one."""

import time

import pytest


def wait_until(condition, timeout=60, interval=0.02, explain=lambda: ""):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"still not true after {timeout} s {explain()}")
        time.sleep(interval)
    return value
