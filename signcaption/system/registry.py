"""The Windows registry, by paths such as r"HKEY_CURRENT_USER\\Software"."""

from contextlib import suppress
from importlib import import_module
from typing import Any


def read(path: str, name: str = "") -> Any:
    """A key's value, by default its unnamed one, or None if there is none."""
    winreg, hive, key = _split(path)
    try:
        with winreg.OpenKey(hive, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except OSError:
        return None


def write(path: str, name: str, text: str) -> None:
    winreg, hive, key = _split(path)
    with winreg.CreateKey(hive, key) as opened:
        winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, text)


def delete(path: str, name: str) -> None:
    winreg, hive, key = _split(path)
    with suppress(FileNotFoundError), winreg.OpenKey(hive, key, 0, winreg.KEY_SET_VALUE) as opened:
        winreg.DeleteValue(opened, name)


def _split(path: str) -> tuple[Any, int, str]:
    winreg = import_module("winreg")  # only on Windows
    hive, _, key = path.partition("\\")
    return winreg, getattr(winreg, hive), key
