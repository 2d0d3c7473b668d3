import numpy as np
import pytest

from signcaption.errors import SignCaptionError
from signcaption.video.frame import Frame
from signcaption.video.reader import VideoReader
from signcaption.video.writer import VideoWriter
from tests.videos import difference, ffmpeg, pattern, pictures, streams

BEEP_AT_ONE_SECOND = "aevalsrc='sin(3000*t)*between(t,1,1.2)':d=2:s=48000"


def plain(colour, time, width=64, height=48):
    return Frame(np.full((height, width, 3), colour, np.uint8), time)


def copy(source, target):
    with VideoReader(source) as reader, VideoWriter(target, *reader.size, reader.rate, reader) as writer:
        for frame in reader:
            writer.write(frame)
    return target


def beep_after_first_picture(path):
    filters = ["-af", "aresample=8000:async=1:first_pts=0", "-ac", "1"]
    samples = np.frombuffer(ffmpeg("-copyts", "-i", path, *filters, "-f", "f32le", "-"), np.float32)
    return np.argmax(np.abs(samples) > 0.2) / 8000 - float(streams(path)[0]["start_time"])


@pytest.mark.parametrize("suffix", ["mp4", "MOV", "mkv"])
def test_times_and_colours_survive(tmp_path, suffix):
    colours = [(200, 30, 30), (30, 200, 30), (30, 30, 200), (255, 255, 255), (0, 0, 0)]
    times = [0, 0.02, 0.5, 0.51, 3]
    path = tmp_path / f"ผล: 1.{suffix}"
    with VideoWriter(path, 64, 48) as writer:
        for colour, time in zip(colours, times, strict=True):
            writer.write(plain(colour, 1000 + time))
    with VideoReader(path) as reader:
        frames = list(reader)
    assert [frame.time for frame in frames] == pytest.approx(times, abs=0.002)
    for colour, ours, players in zip(colours, frames, pictures(path, 64, 48), strict=True):
        assert difference(ours.image, colour) < 4
        assert difference(players, colour) < 4


def test_odd_sizes_changing_sizes_and_repeated_times_still_play(tmp_path):
    with VideoWriter(tmp_path / "a.mp4", 63, 47) as writer:
        writer.write(plain(90, 0, 63, 47))
        writer.write(plain(90, 0, 20, 90))
    (video,) = streams(tmp_path / "a.mp4")
    assert [video[key] for key in ("width", "height", "pix_fmt", "nb_frames")] == [64, 48, "yuv420p", "2"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("aac.mp4", []),
        ("late-clock.ts", ["-c:a", "aac"]),
        ("mp2.ts", []),
        ("opus.webm", []),
        ("pcm.avi", ["-c:a", "pcm_s16le", "-ac", "2"]),
        ("low-rate.mov", ["-c:a", "pcm_s16le", "-ar", "8000"]),
        ("surround.mkv", ["-c:a", "ac3", "-ac", "6"]),
        ("late-sound.mkv", ["-af", "asetpts=PTS+0.5/TB", "-c:a", "flac"]),
        ("late-aac.mkv", ["-af", "asetpts=PTS+0.5/TB", "-c:a", "aac"]),
        ("late-picture.mkv", ["-vf", "setpts=PTS+0.4/TB", "-vsync", "vfr", "-c:a", "flac"]),
        ("late-picture-aac.mp4", ["-vf", "setpts=PTS+0.4/TB", "-vsync", "vfr"]),
    ],
)
def test_sound_stays_in_step(tmp_path, name, options):
    source = pattern(tmp_path / name, *options, sound=BEEP_AT_ONE_SECOND)
    target = copy(source, tmp_path / "out.mp4")
    assert [stream["codec_name"] for stream in streams(target)] == ["h264", "aac"]
    assert beep_after_first_picture(source) > 0.5
    assert beep_after_first_picture(target) == pytest.approx(beep_after_first_picture(source), abs=0.03)


def test_every_track_is_kept_to_its_end(tmp_path):
    tracks = ["-map", "0", "-map", "1", "-map", "1", "-c:a:0", "aac", "-c:a:1", "flac"]
    target = copy(pattern(tmp_path / "a.mkv", *tracks, sound="sine=d=5"), tmp_path / "out.mp4")
    assert [float(stream["duration"]) for stream in streams(target)] == pytest.approx([2, 5, 5], abs=0.1)


@pytest.mark.parametrize("codec", ["aac", "mp2"])
def test_recordings_joined_end_to_end_keep_all_their_sound(tmp_path, codec):
    part = pattern(tmp_path / "part.ts", "-c:a", codec, sound="sine=d=2").read_bytes()
    (tmp_path / "joined.ts").write_bytes(part * 2)
    target = copy(tmp_path / "joined.ts", tmp_path / "out.mp4")
    assert [float(stream["duration"]) for stream in streams(target)] == pytest.approx([4, 4], abs=0.15)


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.mp4"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), VideoWriter(path, 64, 48) as writer:
        for index in range(80):
            writer.write(plain(index, index / 30))
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "cause"), [("a.mp4", "No picture"), ("a.gif", "End its name"), ("no/a.mp4", "folder")]
)
def test_refusals_leave_no_file(tmp_path, name, cause):
    with pytest.raises(SignCaptionError, match=cause), VideoWriter(tmp_path / name, 64, 48):
        pass
    assert list(tmp_path.iterdir()) == []
