import cv2
import numpy as np
import pytest
from fontTools.ttLib import TTFont

from signcaption.captions.typeface import FONT_FILE, rasterise
from tests.captions.texts import THAI_SAMPLES


def separate_shapes(text):
    return cv2.connectedComponents((rasterise(text, 120) > 127).astype(np.uint8))[0] - 1


@pytest.mark.parametrize("before", ["", "Zoom "])
@pytest.mark.parametrize("word", [word for word in THAI_SAMPLES if set(word) & set("่้")])
def test_no_tone_mark_is_buried_in_a_vowel_or_a_tall_letter(word, before):
    without_tones = word.replace("่", "").replace("้", "")
    tones = len(word) - len(without_tones)
    assert separate_shapes(before + word) == separate_shapes(before + without_tones) + tones


@pytest.mark.parametrize("word", [*THAI_SAMPLES, "ฏู", "ปื๊", "ไใโ", "Ågjy"])
def test_nothing_is_cut_off_at_the_size_of_360p(word):
    ink = rasterise(word, 21.6)
    assert ink.max() == 255
    assert not ink[[0, -1]].any()
    assert not ink[:, [0, -1]].any()


def test_text_is_upright():
    rows = np.count_nonzero(rasterise("T", 50) > 127, axis=1)
    rows = rows[rows > 0]
    assert rows[1] > 3 * rows[-2]


def test_the_font_covers_thai_latin_and_digits():
    needed = {*range(0x20, 0x7F), *range(0x0E01, 0x0E3B), *range(0x0E3F, 0x0E5C)}
    with TTFont(FONT_FILE) as font:
        assert needed <= font.getBestCmap().keys()
