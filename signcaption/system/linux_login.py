"""Start at login on Linux: a systemd user unit for the agent, and an autostart entry for the tray.

Without systemd there is only the entry, and the tray starts the agent.
"""

import re
from pathlib import Path

from platformdirs.unix import Unix

from signcaption.files import atomic_output
from signcaption.system import programs
from signcaption.system.launch import AGENT, TRAY, command_for, kept_environment
from signcaption.system.templates import holds, render

UNIT = "signcaption.service"
SYSTEMCTL = ["systemctl", "--user"]
FIX = f"See `systemctl --user status {UNIT}`."


class LinuxLogin:
    def __init__(self) -> None:
        config = Unix().user_config_path
        self._unit = config / "systemd/user" / UNIT
        self._entry = config / "autostart/signcaption.desktop"

    def is_installed(self) -> bool:
        return holds(self._entry, _entry_text())

    def install(self) -> list[str]:
        written = []
        if _has_systemd():
            written.append(_write(self._unit, _unit_text()))
            programs.run([*SYSTEMCTL, "enable", UNIT], FIX)
        return [*written, _write(self._entry, _entry_text())]

    def uninstall(self) -> list[str]:
        found = [path for path in (self._unit, self._entry) if path.exists()]
        # What `systemctl disable` removes, but this also works from a session without systemd.
        for path in (*found, self._unit.parent / "default.target.wants" / UNIT):
            path.unlink(missing_ok=True)
        if self._unit in found:
            programs.succeeds([*SYSTEMCTL, "daemon-reload"])
        return [str(path) for path in found]

    def start_agent(self) -> bool:
        return holds(self._unit, _unit_text()) and programs.succeeds([*SYSTEMCTL, "start", UNIT])


def _has_systemd() -> bool:
    return programs.succeeds([*SYSTEMCTL, "show-environment"])


def _write(path: Path, text: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as partial:
        partial.write_text(text, "utf-8")
    return str(path)


def _words(arguments: list[str]) -> list[str]:
    # Through env, because systemd and desktops each refuse some characters in the program's own path.
    variables = [f"{name}={value}" for name, value in kept_environment().items()]
    return ["/usr/bin/env", *variables, *command_for(arguments)]


def _unit_text() -> str:
    def quoted(word: str) -> str:
        escaped = re.sub(r'["\\]', r"\\\g<0>", word).replace("\n", r"\n")
        return '"' + re.sub(r"[%$]", r"\g<0>\g<0>", escaped) + '"'

    return render("linux/signcaption.service", command=" ".join(map(quoted, _words(AGENT))))


def _entry_text() -> str:
    def quoted(word: str) -> str:
        # Escaped twice: as an argument, then as a value of the file.
        escaped = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\").replace("\n", r"\n")
        return '"' + escaped.replace("%", "%%") + '"'

    program, *arguments = _words(TRAY)
    return render("linux/signcaption.desktop", command=" ".join([program, *map(quoted, arguments)]))
