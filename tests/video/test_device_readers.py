"""With a plain file as the device, which the kernel reports on in the same way."""

import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

pytest.importorskip("inotify_simple", reason="needs Linux")
from signcaption.video import device_readers

MAP = "pixels = mmap.mmap(file.fileno(), 0)"


@pytest.fixture
def device(tmp_path):
    (tmp_path / "video0").write_bytes(bytes(4096))
    return tmp_path / "video0"


@pytest.fixture
def readers(device):
    with closing(device_readers.DeviceReaders(device)) as readers:
        assert not readers.reading()
        yield readers


@contextmanager
def app(device, action):
    script = (
        f"import mmap, sys; file = open(sys.argv[1], 'r+b'); {action}; print(flush=True); sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, device], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        yield


@pytest.mark.parametrize(("action", "reading"), [(MAP, True), ("file.read()", True), ("pass", False)])
def test_only_taking_frames_counts(device, readers, action, reading):
    with app(device, action):
        assert readers.reading() == reading
    assert not readers.reading()


def test_an_app_that_was_there_before_us_counts(device):
    with app(device, MAP), closing(device_readers.DeviceReaders(device)) as readers:
        assert readers.reading()


def test_a_probe_costs_no_search_but_cannot_hide_a_viewer_for_long(device, readers, monkeypatch):
    monkeypatch.setattr(device_readers, "RECHECK_SECONDS", 1000)
    with app(device, MAP):
        device.open().close()
        assert not readers.reading()
        monkeypatch.setattr(device_readers, "RECHECK_SECONDS", 0)
        assert readers.reading()
