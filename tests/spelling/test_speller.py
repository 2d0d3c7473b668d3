"""Holds, bounces, pauses and strokes, on constructed hands."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signcaption.recognition.spelling.shapes import SHAPES, Alphabet
from signcaption.recognition.spelling.speller import LONGEST_WORD_SYMBOLS, Speller
from tests.spelling.mime import (
    RELAXED,
    Pose,
    ToldModel,
    bounce,
    down,
    frames,
    hold,
    move,
    spell,
    texts,
    words,
)

J_PATH = [(0, 1), (-0.7, 1.1)]
Z_PATH = [(1, 0), (0, 0.8), (1, 0.8)]


def stroke(shape, path):
    drawn = move(Pose(shape), *path)
    return hold(shape) + drawn + drawn[-1:] * 6


@settings(max_examples=20)
@given(
    st.text(SHAPES[:24], min_size=1, max_size=5),
    st.floats(0.75, 2),
    st.sampled_from([8, 10, 15]),
    st.booleans(),
)
def test_each_held_shape_gives_one_letter_at_any_pace_and_rate(word, seconds, rate, mirrored):
    poses = []
    for before, letter in zip(" " + word, word, strict=False):
        slow_bounce = move(Pose(letter), (0, 0.9), (0, 0))
        poses += (slow_bounce if letter == before else hold(RELAXED, 0.13)) + hold(letter, seconds)
    assert texts(poses + down(), rate=rate, mirrored=mirrored, noise=0.02) == [word]


def test_a_quick_bounce_or_a_slide_doubles_a_letter():
    assert texts(spell("A") + hold("N") + bounce("N") + hold("N") + spell("A")) == ["ANNA"]
    assert texts(hold("L") + move(Pose("L"), (1, 0)) + hold("L", x=1)) == ["LL"]


@pytest.mark.parametrize(
    "disturbance",
    [
        down(0.3),
        hold("A", 0.07, x=2),
        hold("S", 0.14),
        hold(RELAXED, 0.4),
        move(Pose("A"), (1, 0), (0, 0), seconds=3),
    ],
    ids=["hand lost", "tracker's jump", "flicker", "doubt", "drift"],
)
def test_a_disturbed_hold_is_still_one_letter(disturbance):
    assert texts(hold("A") + disturbance + hold("A")) == ["A"]


@pytest.mark.parametrize(
    "poses",
    [
        hold("A", 0.2),
        move(Pose("A"), (3, 0), (0, 0), (3, 0), seconds=0.5),
        hold(RELAXED, 3),
        hold("A", 2, y=5),
    ],
    ids=["brief", "moving", "relaxed", "in the lap"],
)
def test_other_hands_spell_nothing(poses):
    assert texts(poses) == []


def test_a_brief_shape_counts_only_beside_another():
    assert texts(hold("A", 0.34) + down()) == []
    assert texts(hold("A", 0.34) + hold("B", 0.34)) == ["AB"]


def test_two_hands_side_by_side_are_gesturing():
    assert texts(hold("A", 1, x=4, beside_open_hand=True)) == []
    assert texts(hold("A", 1, x=4, y=-3, beside_open_hand=True)) == ["A"]


@pytest.mark.parametrize("pause", [down(1.1), hold(RELAXED, 2.3)])
def test_a_pause_ends_the_word(pause):
    assert texts(spell("HI") + pause + spell("BO")) == ["HI", "BO"]


def test_a_word_records_its_letters_as_they_came():
    (word,) = words(down(1) + spell("CAT") + down())
    times, stages = zip(*word.stages, strict=True)
    assert stages == ("C", "CA", "CAT")
    assert 0.9 < word.start < times[0] < 1.5 < times[1] < times[2] <= word.end < word.shown


@pytest.mark.parametrize("mirrored", [False, True])
def test_j_and_z_replace_the_shape_that_draws_them(mirrored):
    assert texts(stroke("I", J_PATH) + spell("O"), mirrored=mirrored) == ["JO"]
    assert texts(stroke("I", J_PATH) + spell("IM"), mirrored=mirrored) == ["JIM"]
    assert texts(spell("A") + stroke("1", Z_PATH) + spell("O"), mirrored=mirrored) == ["AZO"]
    assert texts(stroke("I", J_PATH), "thai", mirrored=mirrored) == ["จ"]


def test_an_i_held_long_before_a_j_is_a_letter_of_its_own():
    assert texts(hold("I", 1.5) + stroke("I", J_PATH)) == ["IJ"]


@pytest.mark.parametrize(
    ("shape", "path", "text"),
    [
        ("I", [(0, 1), (0, 0)], "II"),
        ("I", [(0.5, 2), (1.5, 5)], "I"),
        ("D", [(1, 0), (0, 0), (1, 0)], "DD"),
        ("A", Z_PATH, "AA"),
    ],
    ids=["bounce", "lowering", "wagging", "fist"],
)
def test_other_paths_draw_no_letter(shape, path, text):
    assert texts(stroke(shape, path)) == [text]


def test_taking_back_removes_a_whole_letter_and_the_held_shape_does_not_return():
    speller = Speller(ToldModel(), Alphabet.THAI)
    filmed = list(frames(spell("MK") + hold("1", 2)))
    for one in filmed[:-15]:
        speller.push(*one)
    assert (speller.text, speller.take_back()) == ("มข", "ข")
    for one in filmed[-15:]:
        speller.push(*one)
    assert [speller.take_back(), speller.take_back()] == ["ม", None]


def test_time_that_starts_again_ends_the_word():
    speller = Speller(ToldModel(), Alphabet.LATIN)
    found = [
        word.text
        for one in [*frames(spell("AB")), *frames(spell("C") + down())]
        for word in speller.push(*one)
    ]
    assert found == ["AB", "C"]


def test_endless_spelling_is_cut_into_words():
    assert list(map(len, texts((hold("A", 0.4) + hold("B", 0.4)) * 55))) == [LONGEST_WORD_SYMBOLS, 10]


def test_a_hand_collapsed_to_a_point_does_no_harm():
    speller = Speller(ToldModel(), Alphabet.THAI)
    for landmarks, image in frames(hold(RELAXED, 1, beside_open_hand=True)):
        assert speller.push(replace(landmarks, points=landmarks.points * 0), image) == []
    assert speller.text == ""


def test_a_statement_goes_on_while_the_signer_gets_ready_to_spell():
    speller = Speller(ToldModel(), Alphabet.LATIN)
    resting = [speller.push(*one) or speller.resting for one in frames(down(3))]
    assert not any(resting[:30]) and resting[-1]
