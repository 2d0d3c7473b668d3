"""Reading back what the live agent has put in a picture."""

import cv2
import numpy as np

from signcaption.captions.board import Caption
from signcaption.captions.card import draw_card
from signcaption.captions.overlay import Overlay


def _grey(image):
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def _same_letters(seen, expected):
    return (seen & expected).sum() / (seen | expected).sum() > 0.75


def shows_caption(image, *lines):
    """Whether exactly these lines are on the picture, even after compression."""
    height, width = image.shape[:2]
    expected = np.full_like(image, 128)
    Overlay(width, height).draw(expected, Caption(lines, 1.0))
    plate = _grey(expected) != 128
    return _same_letters(_grey(image)[plate] > 150, _grey(expected)[plate] > 150)


def shows_card(image, card):
    expected = draw_card(image.shape[1], image.shape[0], card)
    return _same_letters(_grey(image) > 150, _grey(expected) > 150)
