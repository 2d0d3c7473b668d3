"""A network namespace for tests whose programs use every interface that they find."""

import functools
import os
import subprocess
import sys

from tests.support import ROOT, missing, program

LAN_ADDRESS = "192.0.2.1"
_INSIDE = "SIGNCAPTION_TEST_IN_OWN_NETWORK"
# Like a laptop's: loopback, and one interface with the default route. Its cable ends in the same namespace.
_SET_UP = f"""
ip link set lo up
ip link add name lan type veth peer name nowhere
ip address add {LAN_ADDRESS}/24 dev lan
ip link set lan addrgenmode none up
ip link set nowhere addrgenmode none up
ip route add default via 192.0.2.254
exec "$@"
"""


def in_own_network(test):
    """Runs the test in a second pytest. Its fixtures run in both, so keep them light."""

    @functools.wraps(test)
    def outside(**fixtures):
        if os.environ.get(_INSIDE):
            return test(**fixtures)
        program("ip")
        isolated = [program("unshare"), "--map-root-user", "--net", "sh", "-ec", _SET_UP, "sh"]
        if subprocess.run([*isolated, "true"], capture_output=True).returncode:
            missing("needs permission to make a network namespace")
        # With several workers, the name ends in "@group".
        name = os.environ["PYTEST_CURRENT_TEST"].removesuffix(" (call)").partition("@tests/")[0]
        result = subprocess.run(
            [*isolated, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", name],
            cwd=ROOT,
            env=os.environ | {_INSIDE: "1", "PYTEST_ADDOPTS": ""},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        if "1 passed" not in result.stdout:
            missing(result.stdout)

    return outside


def bound_addresses(pid):
    """The local address of each of a process's TCP and UDP sockets, as (protocol, host)."""
    sockets = subprocess.run([program("ss"), "-Hantup"], capture_output=True, text=True, check=True).stdout
    rows = [line.split() for line in sockets.splitlines() if f"pid={pid}," in line]
    return {(row[0], row[4].rpartition(":")[0]) for row in rows}
