import pytest

from signcaption.agent import cards, client
from signcaption.agent.demand import CameraMode, Demand
from tests.waiting import wait_until


def wanted(glimpses):
    """One character is 0.2 s: # while watched or wanted."""
    demand = Demand()
    return "".join(".#"[demand.update(mark == "#", step / 5)] for step, mark in enumerate(glimpses))


def test_probes_never_wake_the_webcam():
    assert "#" not in wanted(("###" + "." * 12) * 20)


def test_a_viewer_wakes_it_within_a_second_and_a_short_gap_does_not_close_it():
    assert wanted("#" * 10 + "." * 10 + "#" * 10) == "." * 4 + "#" * 26


def test_probes_do_not_keep_it_on_after_the_viewer_has_left():
    assert "#" not in wanted("#" * 10 + ("." * 12 + "###") * 20)[35:]


@pytest.fixture
def standby(rig, monkeypatch):
    monkeypatch.setattr("signcaption.agent.demand.RELEASE_AFTER_SECONDS", 0.5)
    rig.start(CameraMode.AUTO).screen.sees_card(cards.STANDBY)
    return rig


def test_the_webcam_follows_the_viewers(standby, webcam):
    standby.screen.advance(6)
    assert webcam.captures == []
    standby.screen.viewers = True
    standby.screen.sees_video(webcam)
    standby.screen.viewers = False
    standby.screen.sees_card(cards.STANDBY)
    wait_until(lambda: not webcam.is_open)
    assert standby.reaches("standby")["watched"] is False


def test_where_viewers_cannot_be_seen_the_user_turns_it_on(standby, webcam):
    standby.screen.viewers = None
    standby.screen.advance(6)
    assert standby.reaches("standby")["watched"] is None
    assert webcam.captures == []
    client.post("/camera", mode="on")
    standby.screen.sees_video(webcam)


def test_off_beats_viewers_and_holds(standby, webcam):
    with standby.agent.camera_held():
        standby.screen.sees_video(webcam)
        standby.screen.viewers = True
        assert client.post("/camera", mode="off")["state"] == "standby"
        standby.screen.sees_card(cards.STANDBY)
        standby.screen.advance(6)
        assert not webcam.is_open


def test_a_hold_ends_with_its_block(standby, webcam):
    with standby.agent.camera_held():
        standby.reaches("live")
    standby.reaches("standby")
