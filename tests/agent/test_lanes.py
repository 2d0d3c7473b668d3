import time

from signcaption.agent import client
from tests.agent.rig import Screen
from tests.pictures import shows_caption
from tests.videos import pattern
from tests.waiting import wait_until


def test_words_reach_the_picture_and_rest_starts_a_new_line(live):
    live.sign("ฉัน")
    live.sign("ชอบ")
    live.screen.sees_caption("ฉัน ชอบ")
    live.recogniser.resting = True
    wait_until(lambda: ("end", "") in live.events)
    live.recogniser.resting = False
    live.sign("หมวก")
    live.screen.sees_caption("ฉัน ชอบ", "หมวก")
    assert live.events == [("word", "ฉัน"), ("word", "ชอบ"), ("end", ""), ("word", "หมวก")]


def test_the_picture_goes_on_while_recognition_is_stuck_which_then_skips_to_the_newest_frame(
    live, monkeypatch
):
    monkeypatch.setattr("signcaption.agent.sign_lane.STUCK_AFTER_SECONDS", 0.2)
    live.tracker.responding.clear()
    assert "stopped responding" in live.reaches("fault")["problems"][0]
    tracked = []
    live.agent.signs.landmarks.subscribe(tracked.append)
    live.screen.advance(20)
    assert tracked == []
    newest = live.screen.frame.time
    live.screen.advance(1)
    live.tracker.responding.set()
    wait_until(lambda: len(tracked) >= 2)
    assert tracked[1].time >= newest
    live.reaches("live")


def test_a_slow_output_drops_only_its_own_frames(live):
    slow = Screen()
    slow.responding.clear()
    live.agent.add_output(slow)
    live.screen.advance(20)
    newest = live.screen.frame.time
    live.screen.advance(1)
    slow.responding.set()
    wait_until(lambda: slow.count >= 2)
    assert slow.frame.time >= newest
    assert slow.count < live.screen.count - 10


def test_pause_stops_captions_but_not_video(live, webcam):
    live.sign("ฉัน")
    assert client.post("/pause")["state"] == "paused"
    live.sign("ความลับ")
    live.screen.sees_video(webcam)
    assert client.post("/resume")["state"] == "live"
    live.sign("ชอบ")
    live.screen.sees_caption("ชอบ")
    assert live.events == [("word", "ฉัน"), ("end", ""), ("word", "ชอบ")]


def test_a_sign_begun_while_paused_is_dropped(live):
    client.post("/pause")
    wait_until(lambda: client.get("/status")["recognition_rate"] == 0)
    live.recogniser.pending.append("ความลับ")
    client.post("/resume")
    live.sign("ชอบ")
    assert live.events == [("word", "ชอบ")]


def test_undo_takes_back_the_last_word(live):
    assert client.post("/undo") == {"text": None}
    live.sign("ฉัน")
    live.sign("โกรธ")
    assert client.post("/undo") == {"text": "โกรธ"}
    live.screen.sees(lambda image: shows_caption(image, "ฉัน") and not shows_caption(image, "ฉัน โกรธ"))
    assert live.events[-1] == ("undo", "โกรธ")


def test_muting_hides_words_and_leaves_the_users_pause_alone(live):
    with live.agent.signs.muted():
        live.sign("ท่าใหม่")
        client.post("/pause")
        client.post("/resume")
        live.sign("ท่าใหม่")
    live.sign("ชอบ")
    assert live.events == [("word", "ชอบ")]


def test_a_failing_listener_harms_nobody_and_its_words_stay_out_of_the_log(live, caplog):
    def fail(event):
        raise ValueError(event.text)

    live.agent.captions.events.subscribe(fail)
    live.sign("ความลับ")
    live.screen.sees_caption("ความลับ")
    assert "ValueError" in caplog.text
    assert "ความลับ" not in caplog.text


def test_a_file_plays_at_its_own_pace_and_its_last_sign_is_shown(rig, tmp_path):
    one_second_video = pattern(tmp_path / "clip.mp4", seconds=1)
    rig.recogniser.cut_off = ["สวัสดี"]
    started = time.perf_counter()
    rig.start(video=one_second_video).thread.join(60)
    assert not rig.thread.is_alive()
    assert rig.agent.captions.last_added - started > 0.9
    wait_until(lambda: shows_caption(rig.screen.frame.image, "สวัสดี"))
