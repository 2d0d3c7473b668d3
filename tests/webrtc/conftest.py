import pytest

from tests.agent.conftest import other_webcam, rig, webcam  # noqa: F401
from tests.support import shared
from tests.videos import ffmpeg


@pytest.fixture
def signing(tmp_path):
    """Makes a video in which an unseen person signs a word, again each time its caption has faded."""

    def make(word):
        clip, once, video = (
            shared(f"data/videos/thai/lesson-1/{word}/1.mp4"),
            tmp_path / "1.mp4",
            tmp_path / "n.mp4",
        )
        rest = "fps=15,scale=-2:360,tpad=start_duration=1:start_mode=clone:stop_duration=5:stop_mode=clone"
        ffmpeg("-i", clip, "-vf", rest, "-preset", "ultrafast", "-crf", "18", once)
        ffmpeg("-stream_loop", "30", "-i", once, "-c", "copy", video)
        return video

    return make
