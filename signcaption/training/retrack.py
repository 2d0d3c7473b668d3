"""Tracks the data set's videos with the product's tracker, and remembers the slow result."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from signcaption.files import atomic_output
from signcaption.tracking.landmarks import Landmarks
from signcaption.tracking.tracker import Tracker
from signcaption.training.clips import Clip
from signcaption.training.conditions import PICTURES
from signcaption.video.reader import VideoReader


def retrack(clips: Sequence[Clip], condition: str, cache: Path) -> list[Clip]:
    folder = cache / "tracked" / condition
    folder.mkdir(parents=True, exist_ok=True)
    progress = tqdm(clips, desc=f"Tracking, {condition}", unit="clip", delay=1, mininterval=1)
    return [_retrack(clip, condition, folder) for clip in progress]


def _retrack(clip: Clip, condition: str, folder: Path) -> Clip:
    assert clip.video
    stored = folder / ("-".join(clip.video.parts[-3:]) + ".npz")
    if not stored.exists():
        with VideoReader(clip.video) as video, Tracker() as tracker:
            frames = PICTURES[condition](iter(video), clip)
            found = [tracker.track(frame.image, frame.time) for frame in frames if tracker.wants(frame.time)]
        with atomic_output(stored) as partial:
            times, points = [one.time for one in found], [one.points for one in found]
            np.savez(partial, time=times, points=points, aspect=found[0].aspect)
    with np.load(stored) as arrays:
        aspect, rows = float(arrays["aspect"]), zip(arrays["time"].tolist(), arrays["points"], strict=True)
        return replace(clip, frames=[Landmarks(time, points, aspect) for time, points in rows])
