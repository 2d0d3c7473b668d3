"""From `signcaption setup` to a call in real Chromium, beside another program's loopback device."""

import shlex
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser import OFFLINE
from tests.guest.agent import running_agent, status, wait_for_state
from tests.guest.devices import HEIGHT, WIDTH
from tests.guest.harness import PATIENCE_SECONDS
from tests.support import program
from tests.waiting import wait_until

SETUP = f"{shlex.quote(sys.executable)} -m signcaption setup --yes"
THEIR_FILE = "/etc/modprobe.d/v4l2loopback.conf"
THEIRS, OURS = "video3 Other app", "video50 SignCaption camera"
YELLOW_AND_CYAN = "110 011"


def loopbacks(guest):
    listing = 'for d in *; do [ ! -e $d/max_openers ] || echo $d "$(cat $d/name)"; done'
    return guest.run(f"cd /sys/class/video4linux; {listing}").stdout.splitlines()


def load_as_at_boot(guest):
    guest.run("rmmod v4l2loopback; /usr/lib/systemd/systemd-modules-load", check=False)


@pytest.fixture(scope="module")
def set_up(guest):
    guest.run(f"echo 'options v4l2loopback video_nr=3 card_label=\"Other app\"' >{THEIR_FILE}")
    guest.run("modprobe v4l2loopback")
    yield guest.run(SETUP)
    ours = "/etc/modprobe.d/zz-signcaption.conf /etc/modules-load.d/signcaption.conf"
    guest.run(f"rm -f {THEIR_FILE} {ours}; rmmod v4l2loopback", check=False)


@contextmanager
def meeting(guest):
    """Yields a function that tells the page its next step, and waits for a report."""
    site = guest.share / "site"
    site.mkdir()
    shutil.copy(Path(__file__).with_name("meeting.html"), site)
    flags = [
        *("--no-sandbox", "--disable-software-rasterizer", *OFFLINE),
        *("--use-fake-ui-for-media-stream", "--enable-logging=stderr", "--user-data-dir=/run/chromium"),
        "--remote-debugging-port=0",  # or it would end once the page has loaded
    ]
    # The same engine without the browser's own interface, which takes minutes to load in the guest.
    chromium = program("chromium-headless-shell")
    command = shlex.join(["setsid", chromium, *flags, "http://127.0.0.1:8000/meeting.html"])
    with guest.start("busybox httpd -f -p 127.0.0.1:8000 -h /share/site"), guest.start(command) as browser:

        def step(name, report):
            (site / name).touch()
            reports = (f"meeting: {report}", "meeting: failed")
            wait_until(
                lambda: any(each in browser.log for each in reports),
                PATIENCE_SECONDS,
                0.3,
                explain=lambda: browser.log,
            )
            assert reports[0] in browser.log, browser.log
            return browser.log.partition(reports[0])[2].partition('"')[0]

        try:
            yield step
        finally:
            guest.run(f"kill -KILL -{browser.pid}", check=False)


def test_the_camera_appears_now_and_at_boot(guest, set_up):
    assert 'pick "SignCaption camera"' in set_up.stdout
    assert loopbacks(guest) == [THEIRS, OURS]
    load_as_at_boot(guest)
    assert loopbacks(guest) == [THEIRS, OURS]
    assert guest.run("cat /sys/module/v4l2loopback/parameters/exclusive_caps").stdout.startswith("N,Y,")
    assert "nothing to change" in guest.run(SETUP).stdout


def test_chromium_gets_frames_and_the_webcam_is_open_only_meanwhile(guest, set_up, webcam):
    with running_agent(guest, "--background") as agent, meeting(guest) as step:
        assert "SignCaption camera" in step("open", "lists ").split("|")
        assert status(guest)["state"] == "standby" and not webcam.is_open_in(agent)
        step("join", f"sees I420 {WIDTH}x{HEIGHT} {YELLOW_AND_CYAN}")
        assert webcam.is_open_in(agent)
        step("leave", "has left")
        wait_for_state(guest, "standby")
        assert not webcam.is_open_in(agent)


def test_undo_leaves_the_other_programs_device(guest, set_up):
    guest.run(f"{SETUP} --undo")
    assert loopbacks(guest) == [THEIRS]
    assert guest.run("grep -rli signcaption /etc/modprobe.d /etc/modules-load.d", check=False).stdout == ""
