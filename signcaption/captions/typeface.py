"""Text to pixels. HarfBuzz does the shaping, because Pillow without FriBiDi buries Thai tone marks."""

import io
import math
from functools import cache
from pathlib import Path

import numpy as np
import uharfbuzz as hb
from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter
from numpy.typing import NDArray

FONT_FILE = Path(__file__).parent / "fonts" / "IBMPlexSansThaiLooped-SemiBold.woff"
# In ems, with room for a tone mark over a vowel, and for a vowel under a descender.
ASCENT = 1.3
DESCENT = 0.6
SIDE_BEARING = 0.35
LINE_HEIGHT = ASCENT + DESCENT


def width_in_ems(text: str) -> float:
    """The width of the line that `rasterise` draws, margins included."""
    advance = sum(position.x_advance for position in _shape(text).glyph_positions or ())
    return advance / _font().face.upem + 2 * SIDE_BEARING


def rasterise(text: str, em: float) -> NDArray[np.uint8]:
    """One line's ink, from 0 to 255, at `em` pixels to the em."""
    font, shaped = _font(), _shape(text)
    scale = em / font.face.upem
    width, height = (max(1, math.floor(ems * em)) for ems in (width_in_ems(text), LINE_HEIGHT))
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(0, 0, width, height)
    pen, baseline = SIDE_BEARING * em, round(DESCENT * em)
    for glyph, at in zip(shaped.glyph_infos, shaped.glyph_positions or (), strict=True):
        raster.transform = (scale, 0, 0, scale, pen + at.x_offset * scale, baseline + at.y_offset * scale)
        raster.draw_glyph(font, glyph.codepoint)
        pen += at.x_advance * scale
    drawn = raster.render()
    bottom_up = np.frombuffer(drawn.buffer, np.uint8).reshape(height, -1)
    return bottom_up[::-1, :width].copy()


def _shape(text: str) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    # A guess goes by the first letter, and would leave Thai after a Latin word with misplaced marks.
    if any("ก" <= character <= "๛" for character in text):
        buffer.script = "Thai"
    buffer.guess_segment_properties()
    hb.shape(_font(), buffer)
    return buffer


@cache
def _font() -> hb.Font:
    return hb.Font(hb.Face(font_bytes()))


def font_bytes() -> bytes:
    """The font as TrueType. It ships as its makers publish it, in a wrapper that HarfBuzz does not read."""
    unwrapped = io.BytesIO()
    # Tables are copied unread, because loading fontTools' parsers would delay the first frame.
    tables = SFNTReader(io.BytesIO(FONT_FILE.read_bytes()))
    writer = SFNTWriter(unwrapped, len(tables.tables), tables.sfntVersion)
    for tag in tables.tables:
        writer[tag] = tables[tag]
    writer.close()
    return unwrapped.getvalue()
