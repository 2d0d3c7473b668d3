"""One icon for each state. Each has an outline and a mark of its own, so colour only repeats the message."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

SIZES = (16, 22, 24, 32, 48, 64)
GRID = 32  # the drawings' own units
WHITE = QColor("white")
DISC = QRectF(2, 2, 28, 28)


@cache
def state_icon(state: str) -> QIcon:
    colour, draw = _DRAWINGS[state]
    icon = QIcon()
    for size in SIZES:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(size / GRID, size / GRID)
            # A white rim keeps the shape visible on dark panels, and the fill does so on light ones.
            painter.setPen(_pen(1.5))
            painter.setBrush(QColor(colour))
            draw(painter)
        icon.addPixmap(pixmap)
    return icon


def _pen(width: float) -> QPen:
    return QPen(WHITE, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _strokes(painter: QPainter, width: float, *lines: tuple[float, float, float, float]) -> None:
    painter.setPen(_pen(width))
    for x0, y0, x1, y1 in lines:
        # Qt draws nothing for a line of no length.
        painter.drawLine(QPointF(x0, y0), QPointF(x1 + 0.01, y1))


def _crossed_disc(painter: QPainter) -> None:
    painter.drawEllipse(DISC)
    _strokes(painter, 3.5, (11, 11, 21, 21), (21, 11, 11, 21))


def _ring(painter: QPainter) -> None:
    painter.drawEllipse(DISC)
    painter.setPen(_pen(3))
    painter.drawEllipse(QPointF(16, 16), 6.5, 6.5)


def _dotted_disc(painter: QPainter) -> None:
    painter.drawEllipse(DISC)
    _strokes(painter, 4.5, *((x, 16, x, 16) for x in (8.5, 16, 23.5)))


def _speech_bubble(painter: QPainter) -> None:
    corners = [(1, 3), (31, 3), (31, 24), (15, 24), (7, 31), (7, 24), (1, 24)]
    painter.drawPolygon([QPointF(*corner) for corner in corners])
    _strokes(painter, 3.5, (7, 10, 25, 10), (7, 17, 19, 17))


def _pause_square(painter: QPainter) -> None:
    painter.drawRoundedRect(DISC, 4, 4)
    _strokes(painter, 4.5, (11.5, 10, 11.5, 22), (20.5, 10, 20.5, 22))


def _warning_triangle(painter: QPainter) -> None:
    painter.drawPolygon([QPointF(16, 1), QPointF(31, 30), QPointF(1, 30)])
    _strokes(painter, 3.5, (16, 12, 16, 19), (16, 25, 16, 25))


_DRAWINGS: dict[str, tuple[str, Callable[[QPainter], None]]] = {
    "stopped": ("#30343a", _crossed_disc),
    "standby": ("#5b636e", _ring),
    "starting": ("#1f62c4", _dotted_disc),
    "live": ("#14803c", _speech_bubble),
    "paused": ("#a85f00", _pause_square),
    "fault": ("#c62222", _warning_triangle),
}
