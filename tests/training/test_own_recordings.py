import json
import shutil

import pytest

from tests.support import assert_refused, shared, signcaption


def test_a_school_makes_a_model_of_its_own_words(tmp_path):
    videos = shared("data/videos/thai")
    for signer in ("team-2", "team-3"):
        for word, renamed in (("เสียใจ", "sorry"), ("แว่นตา", "คุณครู (ม.1)")):
            (folder := tmp_path / "โรงเรียน" / signer / renamed).mkdir(parents=True)
            shutil.copy(videos / signer / word / "1.mp4", folder / "1.MP4")
    (folder / "broken.mp4").write_bytes(b"not a video")

    result = signcaption("train", tmp_path / "โรงเรียน", "-o", tmp_path / "model")
    assert result.returncode == 0, result.stderr
    assert "broken.mp4" in result.stderr
    assert "recognises 2 signs, from 4 clips" in result.stderr
    assert "With each signer left out" in result.stderr

    strangers = [videos / "lesson-1" / word / "1.mp4" for word in ("เสียใจ", "แว่นตา", "ผู้ชาย")]
    heard = signcaption("caption", "--json", "--model", tmp_path / "model", *strangers)
    assert [json.loads(line)["text"] for line in heard.stdout.splitlines()] == ["sorry", "คุณครู"]


@pytest.mark.parametrize(
    ("files", "found"), [([], "none"), (["a/1.mp4", "a/2.mp4"], "2 of a"), (["a/1.mp4", "b/1.mp4"], "1 of b")]
)
def test_too_little_is_refused_with_what_is_missing(tmp_path, files, found):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert_refused(signcaption("train", tmp_path, "-o", tmp_path / "model"), found, "2 words have 2 each")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_a_missing_or_broken_data_set_is_named(tmp_path, command):
    assert_refused(signcaption(command, tmp_path / "nothing", cwd=tmp_path), "nothing is not a folder")
    (tmp_path / "landmarks").mkdir()
    assert_refused(signcaption(command, tmp_path, cwd=tmp_path), "thai-core")
