"""Measuring and breaking caption text, Thai included."""

import unicodedata
from collections.abc import Iterable

MOST_LINES = 2
LINE_LENGTH = 35
"""Characters, not counting marks above and below."""

_LEADING_VOWELS = "เแโใไ"
_FOLLOWING_LETTERS = "ะาำๅๆฯ"


def clean(text: str) -> str:
    """The text on one line, without control characters."""
    spaced = " ".join(text.split())
    return " ".join("".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).split())


def length(text: str) -> int:
    return sum(not _is_mark(character) for character in text)


def pieces(text: str, limit: int = LINE_LENGTH) -> list[str]:
    """The words of the text, with any that is longer than a line cut between clusters."""
    result = []
    for word in clean(text).split():
        piece = ""
        for cluster in _clusters(word, limit):
            if piece and length(piece + cluster) > limit:
                result.append(piece)
                piece = ""
            piece += cluster
        result.append(piece)
    return result


def fits(words: Iterable[str], limit: int = LINE_LENGTH) -> bool:
    return length(" ".join(words)) <= limit


def wrap(text: str, limit: int = LINE_LENGTH) -> list[str]:
    lines: list[list[str]] = []
    for piece in pieces(text, limit):
        if not lines or not fits([*lines[-1], piece], limit):
            lines.append([])
        lines[-1].append(piece)
    return [" ".join(line) for line in lines]


def _clusters(word: str, limit: int) -> list[str]:
    """Runs that a line break would make unreadable: a letter with its marks and its vowels."""
    clusters = [word[0]]
    for character in word[1:]:
        last = clusters[-1]
        bound = character in _FOLLOWING_LETTERS or last[-1] in _LEADING_VOWELS
        if _is_mark(character) or (bound and length(last) < limit):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me")
