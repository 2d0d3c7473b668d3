"""Runs and questions the agent in the guest."""

import json
import shlex
import sys
from contextlib import contextmanager

from tests.guest.harness import PATIENCE_SECONDS
from tests.waiting import wait_until

SIGNCAPTION = f"{shlex.quote(sys.executable)} -m tests.guest.replay"


@contextmanager
def running_agent(guest, options=""):
    """Yields the job once the virtual camera is open."""
    with guest.start(f"{SIGNCAPTION} run {options}") as agent:
        wait_until(lambda: "pick" in agent.log or agent.status is not None, PATIENCE_SECONDS, 0.2)
        assert agent.status is None, agent.log
        try:
            yield agent
        finally:
            print(agent.log)


def status(guest):
    """By wget, because Python takes seconds to start here."""
    address = json.loads((guest.home / "agent.json").read_text())
    url = "http://127.0.0.1:{port}/status?token={token}".format(**address)
    return json.loads(guest.run(f"busybox wget -qO- '{url}'").stdout)


def wait_for_state(guest, state):
    wait_until(lambda: status(guest)["state"] == state, 120, 0.3, explain=lambda: status(guest))
