import numpy as np
import pytest

from signcaption.errors import SignCaptionError
from signcaption.video.frame import Frame
from signcaption.video.recording import Recording
from signcaption.video.writer import VideoWriter
from tests.videos import pictures

GREY = np.full((120, 160, 3), 100, np.uint8)


def test_reopening_loses_nothing(tmp_path):
    with Recording(tmp_path / "call.mp4", 160, 120) as recording:
        for second in range(3):
            recording.open()
            recording.send(Frame(GREY, second))
            recording.close()
    assert len(pictures(tmp_path / "call.mp4", 160, 120)) == 3


def test_a_failed_write_is_reported_at_the_end_and_spares_the_old_file(tmp_path, monkeypatch):
    def full(*_):
        raise SignCaptionError("The disk is full.")

    (tmp_path / "call.mp4").write_text("old")
    with (
        pytest.raises(SignCaptionError, match="full"),
        Recording(tmp_path / "call.mp4", 160, 120) as recording,
    ):
        recording.send(Frame(GREY, 0))
        monkeypatch.setattr(VideoWriter, "write", full)
        for attempt in (lambda: recording.send(Frame(GREY, 1)), recording.open):
            with pytest.raises(SignCaptionError):
                attempt()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
