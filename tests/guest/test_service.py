"""The user unit under a real systemd. A script stands in for Python, which takes long to start here."""

import shlex
import sys

from tests.support import program
from tests.waiting import wait_until

FOLDER = 'โปรแกรม 100% $x "ใหม่"'
SESSION = "XDG_RUNTIME_DIR=/run/user/0 HOME=/run/user/0/home"
STAND_IN = '#!/bin/sh\necho "$$ $SIGNCAPTION_HOME $*" >>/share/started\nexec sleep 1000\n'


def test_systemd_starts_the_agent_at_login_and_after_a_crash(guest):
    program("systemctl")
    python, started = guest.share / FOLDER / "python", guest.share / "started"
    python.parent.mkdir()
    python.write_text(STAND_IN)
    python.chmod(0o755)
    started.touch()
    install = (
        f"import sys; sys.executable = '/share/{FOLDER}/python'; "
        "from signcaption.cli import main; main(['service', 'install', '--no-start'])"
    )

    def log_in():
        return guest.start(f"env -u SIGNCAPTION_HOME {SESSION} /usr/lib/systemd/systemd --user")

    def starts(count):
        wait_until(lambda: started.read_text().count("\n") == count)
        return started.read_text().splitlines()[-1].split(maxsplit=1)

    guest.run("mkdir -p /run/systemd/system /run/user/0/home; mount -t cgroup2 none /sys/fs/cgroup")
    try:
        with log_in() as manager:
            ready = f"{SESSION} systemctl --user show-environment"
            wait_until(lambda: guest.run(ready, check=False).returncode == 0, explain=lambda: manager.log)
            guest.run(f"{SESSION} {shlex.join([sys.executable, '-c', install])}")
            manager.end()
        with log_in() as manager:
            process, command = starts(1)
            assert command == "/share/home -P -m signcaption run --background"
            guest.run(f"kill -SEGV {process}")
            assert starts(2)[1] == command
            manager.end()
    finally:
        guest.run("rm -r /run/systemd /run/user; umount /sys/fs/cgroup", check=False)
