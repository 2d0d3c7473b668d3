"""Starts the agent and the tray so that they outlive whoever started them."""

import subprocess
import sys
import time

from signcaption.agent.instance import is_running, read_address
from signcaption.errors import SignCaptionError
from signcaption.paths import state_dir
from signcaption.system.launch import AGENT, TRAY, command_for, log_path
from signcaption.system.login import login

PATIENCE_SECONDS = 60.0
POLL_SECONDS = 0.3
WINDOWS_DETACHED = 0x8 | 0x200  # DETACHED_PROCESS, CREATE_NEW_PROCESS_GROUP
Process = subprocess.Popen[bytes]


def start_agent() -> Process | None:
    """Returns at once, with the process if it is our own child."""
    return None if is_running() or login().start_agent() else _spawn(AGENT)


def wait_for_agent(child: Process | None) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (read_address() and is_running()):
        # A child also ends when another agent has won the race, and that one will do.
        if child and child.poll() is not None and not is_running():
            last_words = log_path(AGENT).read_text("utf-8", "replace").strip().rpartition("\n")[2]
            raise SignCaptionError(f"SignCaption did not start. {last_words.removeprefix('signcaption: ')}")
        if time.monotonic() > deadline:
            raise SignCaptionError("SignCaption did not start. `signcaption doctor` looks for the cause.")
        time.sleep(POLL_SECONDS)


def start_tray() -> None:
    _spawn(TRAY)


def _spawn(arguments: list[str]) -> Process:
    try:
        state_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        with log_path(arguments).open("wb") as log:
            return subprocess.Popen(
                command_for(arguments),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=WINDOWS_DETACHED if sys.platform == "win32" else 0,
            )
    except OSError as error:
        raise SignCaptionError(
            f"Cannot start SignCaption: {error}. Check that file and its permissions."
        ) from error
