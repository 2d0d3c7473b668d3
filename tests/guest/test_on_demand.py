"""The background agent opens the real webcam only while a program reads the real virtual camera."""

from contextlib import ExitStack

import pytest

from signcaption.agent import cards
from signcaption.video.source import Trouble
from tests.guest.agent import running_agent, status, wait_for_state
from tests.guest.devices import FRAME_BYTES, Viewer, device_named, shows_colour_bars
from tests.pictures import shows_card


@pytest.fixture(scope="module")
def background_agent(guest, loopback, webcam):
    with running_agent(guest, "--background") as agent:
        yield agent


@pytest.fixture
def agent(guest, background_agent):
    wait_for_state(guest, "standby")
    return background_agent


@pytest.fixture
def camera(guest, agent):
    return device_named(guest, "SignCaption camera")


def test_the_webcam_is_open_only_while_a_program_watches(guest, agent, webcam):
    assert not webcam.is_open_in(agent)
    with Viewer(guest) as viewer:
        viewer.sees(shows_colour_bars)
        assert webcam.is_open_in(agent)
    wait_for_state(guest, "standby")
    assert not webcam.is_open_in(agent)
    with Viewer(guest) as viewer:
        assert shows_card(viewer.next_frame(), cards.STANDBY), "the last picture was left on the device"


def test_a_program_that_reads_without_mapping_counts_too(guest, camera):
    with guest.start(f"dd if={camera} of=/dev/null bs={FRAME_BYTES}"):
        wait_for_state(guest, "live")


def test_probes_do_not_wake_the_webcam(guest, camera):
    # Once woken, the webcam stays on for seconds, so a look after each probe cannot miss it.
    with guest.start(f"sleep 1000 <{camera}"):
        for _ in range(6):
            guest.run(f"v4l2-ctl -d {camera} --info --list-formats-ext; sleep 0.5")
            assert status(guest)["state"] == "standby"


def test_an_unplugged_webcam_shows_a_card_and_comes_back(guest, agent, webcam):
    with Viewer(guest) as viewer:
        viewer.sees(shows_colour_bars)
        with webcam.unplugged():
            viewer.sees(lambda image: shows_card(image, cards.FAULTS[Trouble.MISSING]))
            assert status(guest)["state"] == "fault"
        viewer.sees(shows_colour_bars)
        assert status(guest)["problems"] == []


def test_a_busy_webcam_shows_a_card_until_it_is_free(guest, agent, webcam):
    with ExitStack() as other_app:
        other_app.enter_context(webcam.busy())
        with Viewer(guest) as viewer:
            viewer.sees(lambda image: shows_card(image, cards.FAULTS[Trouble.BUSY]))
            other_app.close()
            viewer.sees(shows_colour_bars)
