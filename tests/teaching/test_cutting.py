import numpy as np
import pytest

from signcaption.teaching.cutting import MARGIN_SECONDS, PATIENCE_SECONDS, TakeCutter, cut_take
from signcaption.teaching.refusal import Reason, TakeRefusedError
from tests.teaching.puppet import nobody, rest, sign, timed


def cut_live(frames):
    """For each take the frames that show a hand, and for each refusal its reason."""
    cutter, results = TakeCutter(), []
    for landmarks in frames:
        try:
            if take := cutter.push(landmarks):
                results.append(int((~np.isnan(take.points[:, -1, 0])).sum()))
        except TakeRefusedError as refusal:
            results.append(refusal.reason)
    return results


@pytest.mark.parametrize("rate", [6, 10, 15, 60])
def test_each_sign_between_rests_is_one_whole_take(rate):
    poses = rest(1, rate) + sign(2, 1, rate=rate) + rest(1.5, rate) + sign(3, 2, rate=rate) + rest(1.5, rate)
    assert cut_live(timed(poses, start=5000, rate=rate)) == [rate, 2 * rate]


@pytest.mark.parametrize(
    ("poses", "expected"),
    [
        pytest.param(sign(2, 1) + rest() + sign(2, 2) + rest(), [30], id="begun before the cue"),
        pytest.param(rest() + sign(2, 0.2) + rest(), [], id="a twitch"),
        pytest.param(rest() + sign(2, 1) + rest(0.4) + sign(3, 1) + rest(), [30], id="a compound"),
        pytest.param(rest() + sign(2, 10) + rest() + sign(2, 1) + rest(), [Reason.TOO_LONG, 15], id="long"),
        pytest.param(rest(PATIENCE_SECONDS + 1), [Reason.NO_HANDS], id="no hands"),
        pytest.param(nobody(PATIENCE_SECONDS + 1), [Reason.NO_PERSON], id="nobody"),
        pytest.param(sign(2, PATIENCE_SECONDS + 1), [Reason.NO_REST], id="no rest"),
    ],
)
def test_only_a_whole_sign_is_a_take(poses, expected):
    assert cut_live(timed(poses)) == expected


def test_a_sign_that_a_frozen_camera_cut_in_two_is_not_learnt():
    assert cut_live(timed(rest() + sign(2, 1)) + timed(sign(2, 1) + rest(), start=5)) == []


def test_a_recording_is_cut_to_its_sign_and_a_margin():
    take = cut_take(timed(rest(5) + sign(2, 2) + rest(5)))
    assert take.times[0] == 0
    assert take.times[-1] == pytest.approx(2 + 2 * MARGIN_SECONDS, abs=0.25)


@pytest.mark.parametrize(
    ("poses", "reason"),
    [
        ([], Reason.NO_PERSON),
        (nobody(), Reason.NO_PERSON),
        (rest(), Reason.NO_HANDS),
        (rest() + sign(2, 0.1) + rest(), Reason.TOO_SHORT),
        (sign(2, 9), Reason.TOO_LONG),
    ],
)
def test_a_recording_with_no_usable_sign_is_refused(poses, reason):
    with pytest.raises(TakeRefusedError) as refusal:
        cut_take(timed(poses))
    assert refusal.value.reason is reason
