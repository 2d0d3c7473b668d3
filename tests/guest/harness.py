"""A Linux guest with real camera drivers, driven by shell commands from the tests on the host.

The guest sees the host's files at the same paths, and whatever it changes there is thrown away.
Only `Guest.share`, which the guest calls /share, is written through. It has no network but loopback.
"""

import itertools
import os
import queue
import shlex
import subprocess
import threading
from pathlib import Path

import pytest

from tests.support import ROOT, missing, program

FILES = Path(os.environ.get("SIGNCAPTION_GUEST", "/var/cache/signcaption-guest"))
PATIENCE_SECONDS = 300
ENVIRONMENT = f"""
export PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 SIGNCAPTION_HOME=/share/home
cd {shlex.quote(str(ROOT))}
"""


class Guest:
    def __init__(self, share):
        qemu = program("qemu-system-x86_64")
        if not (FILES / "initramfs").exists():
            missing("needs the guest that .ci/guest-deps builds")
        self.share = share
        self.home = share / "home"
        self.home.mkdir()
        (share / "jobs").mkdir()
        self._numbers = itertools.count()
        self._results = queue.SimpleQueue()
        self._console = []
        machine = "-accel tcg -cpu max -smp 1 -m 3072 -nic none -nodefaults -display none -no-reboot"
        self._qemu = subprocess.Popen(
            [
                *(qemu, *machine.split(), "-serial", "stdio"),
                *("-kernel", FILES / "vmlinuz", "-initrd", FILES / "initramfs"),
                # On a busy host, the kernel would take a late timer for a broken one and panic.
                *("-append", "console=ttyS0 quiet panic=-1 mitigations=off no_timer_check"),
                *_folder("host", "/", ",readonly=on,multidevs=remap"),
                *_folder("modules", FILES / "lib/modules", ",readonly=on"),
                *_folder("share", share, ""),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._read_console, daemon=True).start()

    def __enter__(self):
        try:
            self._wait_for("boot")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._qemu.kill()
        self._qemu.wait()

    def run(self, script, check=True):
        """Runs a shell script as root, in the project's folder, to its end."""
        name = str(next(self._numbers))
        job = self.share / "jobs" / name
        job.with_suffix(".sh").write_text(ENVIRONMENT + script, "utf-8")
        print(name, file=self._qemu.stdin, flush=True)
        status = self._wait_for(name)
        out, err = (job.with_suffix(suffix).read_text("utf-8", "replace") for suffix in (".out", ".err"))
        assert not check or status == 0, f"{script}\n{out}{err}"
        return subprocess.CompletedProcess(script, status, out, err)

    def start(self, command):
        """Starts one command in the background."""
        return Job(self, str(next(self._numbers)), command)

    def _read_console(self):
        for line in self._qemu.stdout:
            self._console.append(line)
            if "guest: " in line:
                self._results.put(line.partition("guest: ")[2].split())
        self._results.put(None)

    def _wait_for(self, name):
        try:
            while result := self._results.get(timeout=PATIENCE_SECONDS):
                if result[0] == name:
                    return int(result[1])
        except queue.Empty:
            self._qemu.kill()
        self._results.put(None)  # so that later commands fail at once
        pytest.fail("the guest hung or crashed:\n" + "".join(self._console[-60:]))


class Job:
    """A background process in the guest. As a context manager, it is killed at the end of the block."""

    def __init__(self, guest, name, command):
        self._guest = guest
        self._files = guest.share / "jobs" / name
        self._path = f"/share/jobs/{name}"
        guest.run(
            f"({command} >{self._path}.log 2>&1 & echo $! >{self._path}.pid;"
            f" wait $!; echo $? >{self._path}.status) &\n"
            f"until [ -s {self._path}.pid ]; do sleep 0.05; done"
        )
        self.pid = int(self._files.with_suffix(".pid").read_text())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end("KILL")

    @property
    def log(self):
        """Standard output and error so far."""
        log = self._files.with_suffix(".log")
        return log.read_text("utf-8", "replace") if log.exists() else ""

    @property
    def status(self):
        """None while it runs."""
        status = self._files.with_suffix(".status")
        return int(text) if status.exists() and (text := status.read_text()) else None

    def end(self, signal="TERM"):
        """Returns the exit status."""
        if self.status is None:
            self._guest.run(
                f"kill -{signal} {self.pid}; until [ -s {self._path}.status ]; do sleep 0.1; done"
            )
        return self.status


def _folder(tag, path, options):
    return "-virtfs", f"local,path={path},mount_tag={tag},security_model=none{options}"
