"""Symbols to Thai: consonants from their sequences, then vowels and marks in a valid order."""

from collections.abc import Iterator, Sequence

from signcaption.recognition.spelling.symbols import Symbol
from signcaption.recognition.spelling.thai_script import compose

# Each row is a base on its own, and then followed by 1, 2 and so on.
_CONSONANT_ROWS = {
    "K": "กขคฆ",
    "T": "ตถฐฒฑฏ",
    "TH": "ทธ",
    "S": "สศษ",
    "SP": "ซ",
    "P": "พปผภ",
    "H": "หฮ",
    "D": "ดฎ",
    "F": "ฟฝ",
    "L": "ลฬ",
    "Y": "ยญ",
    "N": "นณ",
    "NG": "ง",
    "CH": "ฉชฌ",
    "B": "บ",
    "R": "ร",
    "W": "ว",
    "M": "ม",
    "A": "อ",
    "J": "จ",
}
# Our sources say only that these are variants of E, I and O. Counting them off is our own convention.
_VOWEL_ROWS = {"E": "ิีึื", "I": "ไใ", "O": "โ"}
_COUNTS = ("", "1", "V", "3", "4", "5")

CONSONANTS, VOWELS = (
    {base + count: letter for base, row in rows.items() for count, letter in zip(_COUNTS, row, strict=False)}
    for rows in (_CONSONANT_ROWS, _VOWEL_ROWS)
)
LETTERS = CONSONANTS | VOWELS
_BEGINNINGS = {shapes[:length] for shapes in LETTERS for length in range(1, len(shapes) + 1)}
_BASES = {shapes for shapes in _BEGINNINGS if len(shapes) == 1}

# T, H is ท, but T, pause, H is ตห.
SEQUENCE_PAUSE_SECONDS = 0.55
# A shape that means nothing where it stands gives way to one that does, if that has this chance.
LEAST_CHANCE = 0.1
# Straight after a base, 1 is far more common than the D that it resembles.
LEAST_CHANCE_OF_ONE = 0.03


def thai_text(symbols: Sequence[Symbol]) -> str:
    letters: list[str] = []
    for letter, continues in thai_steps(symbols):
        letters[len(letters) - continues :] = [letter]
    return compose("".join(letters))


def thai_steps(symbols: Sequence[Symbol]) -> Iterator[tuple[str, bool]]:
    """For each symbol, the letter that its sequence now makes, if any, and whether it continues one."""
    sequence, last_end = "", 0.0
    for symbol in symbols:
        following = {shapes[-1] for shapes in _BEGINNINGS if shapes[:-1] == sequence} if sequence else set()
        paused = symbol.start - last_end >= SEQUENCE_PAUSE_SECONDS
        if paused and sequence in LETTERS:
            # A digit cannot begin a letter, so it belongs to its base however late it comes.
            following -= _BASES
        shape = symbol.likeliest(following | _BASES, LEAST_CHANCE)
        if shape is None and symbol.name == "1":
            shape = "D"
        elif shape == "D" and "1" in following and not paused:
            shape = symbol.likeliest("1", LEAST_CHANCE_OF_ONE) or shape
        sequence = (sequence if shape in following else "") + (shape or "")
        last_end = symbol.end
        mark = "" if symbol.name.isascii() else symbol.name
        yield LETTERS.get(sequence, mark), shape in following
