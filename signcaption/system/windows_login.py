"""Start at login on Windows: one Run entry for the tray, which starts the agent."""

import subprocess

from signcaption.errors import SignCaptionError
from signcaption.system import registry
from signcaption.system.launch import TRAY, command_for

_WINDOWS = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion"
RUN_KEY = _WINDOWS + r"\Run"
# Where Task Manager switches an entry off, with an odd first byte.
APPROVAL_KEY = _WINDOWS + r"\Explorer\StartupApproved\Run"
NAME = "SignCaption"
LONGEST_COMMAND = 260


class WindowsLogin:
    def is_installed(self) -> bool:
        approval = registry.read(APPROVAL_KEY, NAME) or b"\x02"
        return registry.read(RUN_KEY, NAME) == _command() and approval[0] % 2 == 0

    def install(self) -> list[str]:
        if len(_command()) > LONGEST_COMMAND:
            raise SignCaptionError(
                f"Windows ignores a login command of over {LONGEST_COMMAND} characters. "
                "Install SignCaption in a folder with a shorter path."
            )
        registry.write(RUN_KEY, NAME, _command())
        registry.delete(APPROVAL_KEY, NAME)
        return [rf"{RUN_KEY}\{NAME}"]

    def uninstall(self) -> list[str]:
        found = [rf"{RUN_KEY}\{NAME}"] if registry.read(RUN_KEY, NAME) else []
        for key in (RUN_KEY, APPROVAL_KEY):
            registry.delete(key, NAME)
        return found

    def start_agent(self) -> bool:
        return False


def _command() -> str:
    return subprocess.list2cmdline(command_for(TRAY))
