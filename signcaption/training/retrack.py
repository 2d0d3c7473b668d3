"""Tracks the data set's videos with the product's tracker, and remembers the slow result."""

import hashlib
import inspect
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from signcaption.files import atomic_output
from signcaption.tracking import arm, graphs, torso, tracker, tripwire
from signcaption.tracking.landmarks import Landmarks
from signcaption.tracking.tracker import Tracker
from signcaption.training.clips import Clip
from signcaption.training.conditions import PICTURES
from signcaption.video.reader import VideoReader


def retrack(clips: Sequence[Clip], condition: str, cache: Path) -> list[Clip]:
    folder = cache / "tracked" / _tracker_version() / condition
    folder.mkdir(parents=True, exist_ok=True)
    progress = tqdm(clips, desc=f"Tracking, {condition}", unit="clip", delay=1, mininterval=1)
    return [_retrack(clip, condition, folder) for clip in progress]


def _tracker_version() -> str:
    """Changes with the tracker's source, so that no figure comes from an older tracker's landmarks."""
    source = "".join(inspect.getsource(module) for module in (tracker, arm, torso, tripwire, graphs))
    return hashlib.sha256(source.encode()).hexdigest()[:12]


def _retrack(clip: Clip, condition: str, folder: Path) -> Clip:
    assert clip.video
    stored = folder / ("-".join(clip.video.parts[-3:]) + ".npz")
    if not stored.exists():
        with VideoReader(clip.video) as video, Tracker() as following:
            frames = PICTURES[condition](iter(video), clip)
            found = [following.track(one.image, one.time) for one in frames if following.wants(one.time)]
        with atomic_output(stored) as partial:
            times, points = [one.time for one in found], [one.points for one in found]
            np.savez(partial, time=times, points=points, aspect=found[0].aspect)
    with np.load(stored) as arrays:
        aspect, rows = float(arrays["aspect"]), zip(arrays["time"].tolist(), arrays["points"], strict=True)
        return replace(clip, frames=[Landmarks(time, points, aspect) for time, points in rows])
