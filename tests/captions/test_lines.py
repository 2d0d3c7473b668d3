from hypothesis import given
from hypothesis import strategies as st

from signcaption.captions.lines import clean, length, wrap
from tests.captions.texts import texts, thai_words


def test_marks_above_and_below_take_no_room():
    assert [length(word) for word in ("ที่นี่", "ญี่ปุ่น", "น้ำ", "a b")] == [2, 3, 2, 3]


def test_lines_break_between_signs():
    assert wrap("ฉัน ชอบ กางเกงยีนส์", 10) == ["ฉัน ชอบ", "กางเกงยีนส์"]


def test_control_characters_go_and_line_breaks_become_spaces():
    assert clean(" a\r\nb\0c \u202e d\t") == "a bc d"


@given(texts, st.integers(5, 35))
def test_wrapping_keeps_every_letter_within_the_limit(text, limit):
    lines = wrap(text, limit)
    assert all(line and length(line) <= limit for line in lines)
    assert "".join(lines).replace(" ", "") == clean(text).replace(" ", "")


@given(thai_words, st.integers(5, 35))
def test_thai_never_breaks_inside_a_cluster_or_after_a_leading_vowel(word, limit):
    for line in wrap(word, limit):
        assert length(line[0]) == 1
        assert line[0] not in "าำ"
        assert line[-1] not in "เแโใไ"
