"""Start at login on macOS: one LaunchAgent for the agent, and one for the tray."""

import os
import plistlib
from pathlib import Path

from signcaption.files import atomic_output
from signcaption.paths import state_dir
from signcaption.system import programs
from signcaption.system.launch import AGENT, TRAY, command_for, kept_environment, log_path
from signcaption.system.templates import holds

AGENT_LABEL = "signcaption.agent"
JOBS = {AGENT_LABEL: AGENT, "signcaption.tray": TRAY}


class MacLogin:
    def is_installed(self) -> bool:
        return all(holds(_path(label), _text(label)) for label in JOBS)

    def install(self) -> list[str]:
        state_dir().mkdir(mode=0o700, parents=True, exist_ok=True)  # for the logs
        for label in JOBS:
            _path(label).parent.mkdir(parents=True, exist_ok=True)
            with atomic_output(_path(label)) as partial:
                partial.write_text(_text(label), "utf-8")
                partial.chmod(0o644)  # launchd skips a file that others can write
        return [str(_path(label)) for label in JOBS]

    def uninstall(self) -> list[str]:
        found = [_path(label) for label in JOBS if _path(label).exists()]
        for path in found:
            path.unlink()
        return [str(path) for path in found]

    def start_agent(self) -> bool:
        if not self.is_installed():
            return False
        domain = f"gui/{os.getuid()}"
        # Loading starts the job, and fails if it is loaded already.
        return programs.succeeds(
            ["launchctl", "bootstrap", domain, str(_path(AGENT_LABEL))]
        ) or programs.succeeds(["launchctl", "kickstart", f"{domain}/{AGENT_LABEL}"])


def _path(label: str) -> Path:
    return Path.home() / "Library/LaunchAgents" / f"{label}.plist"


def _text(label: str) -> str:
    job = {
        "Label": label,
        "ProgramArguments": command_for(JOBS[label]),
        "EnvironmentVariables": kept_environment(),
        "RunAtLoad": True,
        "KeepAlive": {"Crashed": True},
        "LimitLoadToSessionType": "Aqua",
        # Any other type is throttled, and the picture would stutter.
        "ProcessType": "Interactive",
        "StandardErrorPath": str(log_path(JOBS[label])),
    }
    return plistlib.dumps(job).decode()
