import errno
import os

import pytest

from signcaption import paths
from signcaption.errors import SignCaptionError
from signcaption.files import atomic_output, refuse_to_overwrite


def test_the_file_changes_only_at_the_end_and_keeps_its_link_and_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with atomic_output(link) as partial:
        partial.write_text("new")
        assert real.read_text() == "old"
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)
    assert set(tmp_path.iterdir()) == {real, link}


def test_a_full_disk_is_explained_and_leaves_nothing(tmp_path):
    with pytest.raises(SignCaptionError, match="No space left"), atomic_output(tmp_path / "a") as partial:
        partial.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert list(tmp_path.iterdir()) == []


def test_the_longest_thai_name_can_be_written(tmp_path):
    path = tmp_path / ("ก" * 83 + ".srt")
    with atomic_output(path) as partial:
        partial.write_text("whole")
    assert path.read_text() == "whole"


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(SignCaptionError, match="folder"), atomic_output(tmp_path):
        pass


@pytest.mark.parametrize("alias", ["a.mp4", "soft.mp4", "hard.mp4", "absent/../a.mp4", "here/a.mp4"])
def test_an_input_is_known_under_any_name(tmp_path, alias):
    source = tmp_path / "a.mp4"
    source.touch()
    (tmp_path / "soft.mp4").symlink_to(source)
    (tmp_path / "hard.mp4").hardlink_to(source)
    (tmp_path / "here").symlink_to(tmp_path)
    refuse_to_overwrite(tmp_path / "b.mp4", [source])
    with pytest.raises(SignCaptionError, match="would overwrite"):
        refuse_to_overwrite(tmp_path / alias, [tmp_path / "missing.mp4", source])


def test_one_variable_moves_every_folder(home, monkeypatch):
    folders = (paths.config_dir, paths.data_dir, paths.state_dir)
    assert {folder() for folder in folders} == {home}
    monkeypatch.setenv("SIGNCAPTION_HOME", "")
    assert {folder().name for folder in folders} == {"signcaption"}
