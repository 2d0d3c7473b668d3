import time

from click.testing import CliRunner

from signcaption.agent import client
from signcaption.agent.health import PACE_WINDOW_JOBS, PaceMeter
from signcaption.cli.control import SLOWED, status
from tests.waiting import wait_until


def test_pace_follows_the_latest_jobs_and_forgives_one_slow_start():
    pace = PaceMeter(1)
    pace.add(5)
    assert not pace.behind
    for seconds, behind in ((0.5, False), (1.2, True), (0.9, False)):
        for _ in range(PACE_WINDOW_JOBS):
            pace.add(seconds)
        assert pace.behind == behind


def test_status_says_when_a_slow_cpu_lowers_the_recognition_rate(live, webcam, monkeypatch):
    track = live.tracker.track
    monkeypatch.setattr(live.tracker, "track", lambda *frame: time.sleep(0.1) or track(*frame))
    wait_until(lambda: client.get("/status")["recognition_slowed"])
    wait_until(lambda: CliRunner().invoke(status).output.splitlines()[:2] == ["Live.", SLOWED])
    live.screen.sees_video(webcam)
    client.post("/pause")
    wait_until(lambda: not client.get("/status")["recognition_slowed"])
