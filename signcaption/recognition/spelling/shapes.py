"""The hand shapes that the model tells apart, and the alphabets that they spell."""

from enum import StrEnum

# J and Z are movements. The digit 2 is the shape V, so context decides between them.
SHAPES = "ABCDEFGHIKLMNOPQRSTUVWXY1345"


class Alphabet(StrEnum):
    LATIN = "latin"
    THAI = "thai"
