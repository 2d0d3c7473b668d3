"""The choices that a user has about how captions look."""

from typing import Literal

CaptionSize = Literal["small", "medium", "large"]
CaptionPosition = Literal["bottom", "top"]
