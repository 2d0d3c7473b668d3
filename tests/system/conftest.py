"""Stand-ins for the operating system, so that no test here can change the real one."""

import subprocess
import sys
from contextlib import nullcontext

import pytest

from signcaption.errors import SignCaptionError
from signcaption.system import programs


class Programs:
    """Records each command. Only those that write or remove a file under the scratch folder really run."""

    def __init__(self, scratch):
        self._scratch = scratch
        self.commands, self.answers, self.failing = [], {}, []

    def __call__(self, command, fix, given=""):
        command = [command[0].rpartition("/")[2], *command[1:]]
        self.commands.append(command)
        if any(word in command for word in self.failing):
            raise SignCaptionError(f"It failed. {fix}")
        if command[0] in ("sh", "rm"):
            assert command[-1].startswith(f"{self._scratch}/")
            subprocess.run(command, input=given.encode(), check=True)
        return self.answers.get(command[0], "")

    def named(self, *names):
        return [command for command in self.commands if command[0] in names]


@pytest.fixture
def system_programs(monkeypatch, tmp_path):
    recorder = Programs(tmp_path)
    monkeypatch.setattr(programs, "run", recorder)
    monkeypatch.setattr(programs.os, "geteuid", lambda: 0)
    return recorder


class Registry(dict):
    """The documented behaviour of `winreg`, over {key path: {value name: value}}."""

    HKEY_CLASSES_ROOT, HKEY_CURRENT_USER = "HKEY_CLASSES_ROOT", "HKEY_CURRENT_USER"
    HKEY_LOCAL_MACHINE = "HKEY_LOCAL_MACHINE"
    REG_SZ, KEY_SET_VALUE, KEY_READ, KEY_WRITE = 1, 0x2, 0x20019, 0x20006

    def OpenKey(self, hive, key, reserved=0, access=KEY_READ):
        if f"{hive}\\{key}" not in self:
            raise FileNotFoundError
        return nullcontext((self[f"{hive}\\{key}"], access))

    def CreateKey(self, hive, key):
        return nullcontext((self.setdefault(f"{hive}\\{key}", {}), self.KEY_WRITE))

    def QueryValueEx(self, handle, name):
        if name not in handle[0]:
            raise FileNotFoundError
        return handle[0][name], self.REG_SZ

    def SetValueEx(self, handle, name, reserved, kind, value):
        assert handle[1] & self.KEY_SET_VALUE and kind == self.REG_SZ
        handle[0][name] = value

    def DeleteValue(self, handle, name):
        assert handle[1] & self.KEY_SET_VALUE
        self.QueryValueEx(handle, name)
        del handle[0][name]


@pytest.fixture
def windows_registry(monkeypatch):
    registry = Registry()
    monkeypatch.setitem(sys.modules, "winreg", registry)
    return registry
