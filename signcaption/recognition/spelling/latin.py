"""Symbols to Latin letters and digits."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from signcaption.recognition.spelling.symbols import Symbol

# Among letters, a lone digit is more likely to be the letter that it resembles: 1 a D, or 4 a B.
LEAST_CHANCE_OF_LETTER = 0.01


def latin_text(symbols: Sequence[Symbol]) -> str:
    names = [symbol.name for symbol in symbols]
    for index, symbol in enumerate(symbols):
        neighbours = symbols[max(0, index - 1) : index + 2]
        if sum(one.name.isdigit() for one in neighbours) == 1 and {one.name for one in neighbours} - {
            *"1V345"
        }:
            names[index] = symbol.likeliest(ascii_uppercase, LEAST_CHANCE_OF_LETTER) or symbol.name
    return with_twos("".join(names))


def with_twos(text: str) -> str:
    """The shape V is a 2 beside a digit."""
    return re.sub(r"[V\d]+", lambda run: run[0].replace("V", "2") if run[0].strip("V") else run[0], text)
