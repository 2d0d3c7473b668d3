import pytest
from hypothesis import given
from hypothesis import strategies as st

from signcaption.captions.board import FADE_SECONDS, HOLD_SECONDS, Caption, CaptionBoard
from signcaption.captions.lines import clean, length
from tests.captions.texts import texts


def board_with(*statements):
    board = CaptionBoard()
    for statement in statements:
        board.end_statement()
        for word in statement.split():
            board.add(word, 0)
    return board


def test_each_statement_has_its_line_and_the_oldest_rolls_away():
    assert board_with("สวัสดี", "ฉัน ดีใจ", "เธอ ชื่อ").at(0) == Caption(("ฉัน ดีใจ", "เธอ ชื่อ"), 1)


def test_a_caption_holds_then_fades_and_does_not_return():
    board = board_with("สวัสดี")
    assert board.at(HOLD_SECONDS).opacity == 1
    assert board.at(HOLD_SECONDS + FADE_SECONDS / 2).opacity == pytest.approx(0.5)
    assert board.at(HOLD_SECONDS + FADE_SECONDS) == Caption()
    board.add("ฉัน", 60)
    assert board.at(60) == Caption(("ฉัน",), 1)


def test_undo_brings_back_a_line_and_the_correction_takes_the_wrong_words_place():
    board = board_with("หนึ่ง", "สอง", "ผิด")
    assert board.undo() == "ผิด"
    assert board.at(0).lines == ("หนึ่ง", "สอง")
    board.add("สาม", 1)
    assert board.at(1).lines == ("สอง", "สาม")


def test_clear_leaves_nothing_to_show_or_undo():
    board = board_with("สวัสดี")
    board.clear()
    assert (board.at(0), board.undo()) == (Caption(), None)


@given(st.lists(st.one_of(texts, st.none()), max_size=20), st.integers(10, 35))
def test_at_most_two_short_lines_that_end_with_the_newest_text(events, limit):
    board = CaptionBoard(limit)
    for text in events:
        if text is None:
            board.end_statement()
            continue
        board.add(text, 0)
        lines = board.at(0).lines
        assert len(lines) <= 2
        assert all(length(line) <= limit for line in lines)
        assert "".join(lines).endswith(clean(text)[-1:])


@given(texts.filter(clean))
def test_undo_reverses_add(text):
    board = board_with("สวัสดี", "ฉัน ฉัน")
    before = board.at(0)
    board.add(text, 0)
    assert (board.undo(), board.at(0)) == (clean(text), before)
