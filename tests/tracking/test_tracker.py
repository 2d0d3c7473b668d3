"""Real MediaPipe on real clips, held against what stock Holistic finds in the same frames."""

from collections import Counter
from functools import cache

import cv2
import numpy as np
import pytest

from signcaption.recognition.body import REST_LINE, raised, shape_known
from signcaption.recognition.clock import on_clock
from signcaption.tracking.graphs import HandGraph, PoseGraph
from signcaption.tracking.holistic import Holistic
from signcaption.tracking.landmarks import LEFT_HAND, POSE, Landmarks
from signcaption.tracking.torso import REST_DEPTH
from signcaption.tracking.tracker import RESTING_POSE_TICKS, TRACKING_RATE_HZ, Tracker
from signcaption.video.reader import VideoReader
from tests.support import shared

ONE_HAND, CROSSED_HANDS = "team-2/หมวก", "team-3/ความรัก"


@cache
def frames(clip, every=2):
    with VideoReader(shared(f"data/videos/thai/{clip}/1.mp4")) as video:
        return [(cv2.resize(frame.image, (640, 360)), frame.time) for frame in video][::every]


def tracked(pictures):
    with Tracker() as tracker:
        return [tracker.track(image, time) for image, time in pictures]


def by_holistic(pictures):
    found = []
    with Holistic() as holistic:
        for image, time in pictures:
            values = holistic.all_values(image)
            points = np.concatenate([values[:132].reshape(33, 4)[:, :3], values[-126:].reshape(42, 3)])
            points[~points.any(axis=1)] = np.nan
            found.append(Landmarks(time, points, image.shape[1] / image.shape[0]))
    return found


def held(image, ticks, start=0):
    return [(image, tick / TRACKING_RATE_HZ) for tick in range(start, start + ticks)]


@pytest.fixture
def runs(monkeypatch):
    """How often each graph has run."""
    counts = Counter()
    for graph in (PoseGraph, HandGraph):

        def counted(self, *arguments, find=graph.find):
            counts[type(self)] += 1
            return find(self, *arguments)

        monkeypatch.setattr(graph, "find", counted)
    return counts


@pytest.mark.parametrize(
    ("clip", "every", "seen"),
    [
        (CROSSED_HANDS, 2, lambda image: image),
        (CROSSED_HANDS, 3, lambda image: image),
        (ONE_HAND, 2, lambda image: image[:290] // 3),
    ],
    ids=["crossed hands", "10 fps", "dim and cropped"],
)
def test_hands_are_holistics_from_the_start_of_a_sign(clip, every, seen, runs):
    pictures = [(seen(image), time) for image, time in frames(clip, every)]
    ours, theirs = on_clock(tracked(pictures)), on_clock(by_holistic(pictures))
    assert raised(ours).any(axis=1).argmax() <= raised(theirs).any(axis=1).argmax() + 1
    both = shape_known(ours) & shape_known(theirs)
    assert both.sum() >= 0.85 * shape_known(theirs).sum() > 10
    # In shoulder widths, and with depth: a palm is a quarter of one.
    assert np.median(np.linalg.norm((ours - theirs)[both], axis=-1)) < 0.06
    assert runs[PoseGraph] < 0.8 * len(pictures)


def test_a_file_gives_the_same_landmarks_every_time():
    first, second = ([one.points for one in tracked(frames(ONE_HAND)[:25])] for _ in range(2))
    assert not np.isnan(first[-1][LEFT_HAND.start :]).all()
    np.testing.assert_array_equal(first, second)


def test_rest_costs_a_few_poses_and_no_hands(runs):
    found = tracked(held(frames(ONE_HAND)[0][0], 60))
    assert not np.isnan(found[-1].points[POSE]).any()
    assert runs[PoseGraph] < 12
    assert runs[HandGraph] == 0


def test_someone_who_leaves_is_forgotten_and_found_at_once_on_return():
    signing, wait = frames(ONE_HAND)[24][0], RESTING_POSE_TICKS[1] + 1
    found = tracked(held(signing, 4) + held(np.zeros_like(signing), wait, 4) + held(signing, 1, 4 + wait))
    assert np.isnan(found[-2].points).all()
    assert not np.isnan(found[-1].points[POSE]).any()


@pytest.mark.parametrize(("size", "time"), [((2560, 1440), 0.3), ((640, 360), -5), ((640, 360), 3600)])
def test_a_new_size_or_clock_gets_a_new_pose(size, time, runs):
    resting = frames(ONE_HAND)[0][0]
    with Tracker() as tracker:
        for picture in held(resting, 4):
            tracker.track(*picture)
        runs.clear()
        found = tracker.track(cv2.resize(resting, size), time)
    assert runs[PoseGraph] == 1
    assert not np.isnan(found.points[POSE]).any()


def test_tracking_and_recognition_agree_on_where_rest_begins():
    assert REST_DEPTH == REST_LINE
