"""Single keys in, and a few lines that redraw themselves out."""

import os
import shutil
import sys
import time
import unicodedata
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Self

import click

ENTER, LEFT, RIGHT = "enter", "left", "right"
_NAMES = {"\n": ENTER, "\r": ENTER, "\x1b": "q"}
_NAMES |= dict.fromkeys(["\x1b[D", "\x1b[B", "\x1bOD", "\x1bOB", "\xe0K", "\xe0P", "-"], LEFT)
_NAMES |= dict.fromkeys(["\x1b[C", "\x1b[A", "\x1bOC", "\x1bOA", "\xe0M", "\xe0H", "+", "="], RIGHT)
# The same keys with the Thai layout switched on.
_NAMES |= {"ๆ": "q", "ห": "s", "พ": "r", "เ": "g"}


class Terminal:
    """Use in a `with` block. In a pipe, it takes no keys and prints a display only when its title changes."""

    def __init__(self) -> None:
        self._restore = ExitStack()
        self._shown: Sequence[str] = []
        self._typed = ""

    @property
    def interactive(self) -> bool:
        return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))

    def __enter__(self) -> Self:
        if self.interactive and sys.platform != "win32":
            import termios
            import tty

            self._restore.callback(
                termios.tcsetattr, sys.stdin, termios.TCSAFLUSH, termios.tcgetattr(sys.stdin)
            )
            tty.setcbreak(sys.stdin)
        return self

    def __exit__(self, *_: object) -> None:
        with self._restore:
            self.show([])

    def show(self, lines: Sequence[str]) -> None:
        """Replaces the display at the foot of the terminal."""
        if self.interactive and lines != self._shown:
            # A line that wrapped could not be erased again.
            columns = shutil.get_terminal_size().columns - 1
            up = f"\x1b[{len(self._shown)}A" if self._shown else ""
            text = "".join(f"{_clip(line, columns)}\x1b[K\n" for line in lines)
            click.echo(f"\r{up}{text}\x1b[J", nl=False, err=True)
        elif not self.interactive and lines and lines[:1] != self._shown[:1]:
            click.echo(lines[0], err=True)
        self._shown = lines

    def say(self, line: str, err: bool = True) -> None:
        """Prints a line that stays."""
        if self.interactive:
            self.show([])
        click.echo(line, err=err)

    def key(self, seconds: float) -> str | None:
        """The next key, if one is pressed within this time."""
        if not self.interactive:
            time.sleep(seconds)
            return None
        self._typed = self._typed or _read_keys(seconds)
        length = {"\x1b": 3, "\xe0": 2}.get(self._typed[:1], 1)
        key, self._typed = self._typed[:length], self._typed[length:]
        return _NAMES.get(key, key.lower()) or None


def _width(text: str) -> int:
    """In terminal cells, of which Thai vowels and tone marks above and below take none."""
    return sum(map(_cells, text))


def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def _clip(line: str, columns: int) -> str:
    while line and _width(line) > columns:
        line = line[:-1]
    return line


if sys.platform == "win32":
    import msvcrt

    def _read_keys(seconds: float) -> str:
        if not msvcrt.kbhit():
            time.sleep(seconds)
            return ""
        key = msvcrt.getwch()
        return "\xe0" + msvcrt.getwch() if key in "\x00\xe0" else key

else:
    import select

    def _read_keys(seconds: float) -> str:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        # Nothing to read means that the terminal has closed.
        return os.read(sys.stdin.fileno(), 1024).decode(errors="ignore") or "q"
