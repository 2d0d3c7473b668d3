import numpy as np
import pytest
from PIL import Image

from signcaption.errors import SignCaptionError
from signcaption.recognition.spelling.inputs import crop, crop_frames, point_values
from signcaption.video.photo import LONGEST_SIDE_PIXELS, read_photo
from tests.spelling.mime import hand

ORIENTATION = 0x0112
UNDO_ORIENTATION = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 6: "ROTATE_90", 8: "ROTATE_270"}


def blocks(width=90, height=60):
    colours = np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)
    return Image.fromarray(colours).resize((width, height), Image.Resampling.BICUBIC)


def difference(one, other):
    return np.abs(one.astype(int) - other).mean()


@pytest.mark.parametrize("orientation", UNDO_ORIENTATION)
def test_exif_orientation_is_honoured(tmp_path, orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    stored = blocks().transpose(Image.Transpose[UNDO_ORIENTATION[orientation]])
    stored.save(tmp_path / "มือ.JPG", exif=exif, quality=98, subsampling=0)
    assert difference(read_photo(tmp_path / "มือ.JPG"), np.asarray(blocks())[..., ::-1]) < 3


@pytest.mark.parametrize(
    ("mode", "suffix"), [("L", "png"), ("P", "gif"), ("RGBA", "webp"), ("CMYK", "tif"), ("I;16", "png")]
)
def test_every_kind_of_pixel_gives_the_same_picture(tmp_path, mode, suffix):
    grey = blocks().convert("L")
    stored = (
        Image.fromarray(np.asarray(grey).astype(np.uint16) * 257) if mode == "I;16" else grey.convert(mode)
    )
    stored.save(tmp_path / f"a.{suffix}")
    assert difference(read_photo(tmp_path / f"a.{suffix}"), np.asarray(grey)[..., None]) < 3


def test_a_large_photo_is_scaled_down_and_a_huge_one_refused(tmp_path):
    blocks(3000, 1500).save(tmp_path / "a.jpg")
    assert read_photo(tmp_path / "a.jpg").shape == (LONGEST_SIDE_PIXELS // 2, LONGEST_SIDE_PIXELS, 3)
    Image.new("1", (13_000, 13_000)).save(tmp_path / "huge.png")
    with pytest.raises(SignCaptionError, match="megapixels"):
        read_photo(tmp_path / "huge.png")


@pytest.mark.parametrize("kept_bytes", [0, 10, 900])
def test_a_cut_off_file_is_named(tmp_path, kept_bytes):
    blocks().save(path := tmp_path / "cut.jpg")
    path.write_bytes(path.read_bytes()[:kept_bytes])
    with pytest.raises(SignCaptionError, match=r"cut\.jpg"):
        read_photo(path)


def test_the_heads_see_the_same_whatever_the_framing_size_or_hand():
    points = hand([0, 1]) * 40 + np.float32([130, 160, 0])
    image = np.asarray(blocks(300, 200))
    views = [
        (points * 3, np.asarray(blocks(900, 600))),
        (points + np.float32([70, 20, 0]), np.pad(image, ((20, 0), (70, 500), (0, 0)))),
        (points * np.float32([-1, 1, 1]) + np.float32([300, 0, 0]), image[:, ::-1].copy()),
    ]
    for other_points, other_image in views:
        assert difference(crop(other_image, crop_frames(other_points)), crop(image, crop_frames(points))) < 1
        assert point_values(other_points[None]) == pytest.approx(point_values(points[None]), abs=1e-3)
