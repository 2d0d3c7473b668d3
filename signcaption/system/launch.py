"""The commands that start SignCaption with no terminal."""

import os
import sys
from pathlib import Path

from signcaption.paths import state_dir

AGENT = ["run", "--background"]
TRAY = ["tray"]


def command_for(arguments: list[str]) -> list[str]:
    """By this very Python, since a login has another PATH."""
    python = sys.executable
    if sys.platform == "win32":
        python = str(Path(python).with_name("pythonw.exe"))  # has no console window
    # -P keeps a stray module in the working folder from being imported.
    return [python, "-P", "-m", "signcaption", *arguments]


def kept_environment() -> dict[str, str]:
    """What a login must have in order to find the same settings and signs as this terminal."""
    return {"SIGNCAPTION_HOME": str(state_dir())} if os.environ.get("SIGNCAPTION_HOME") else {}


def log_path(arguments: list[str]) -> Path:
    return state_dir() / ("agent.log" if arguments == AGENT else "tray.log")
