"""The two pictures that `evaluate` writes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from signcaption.captions.typeface import font_bytes
from signcaption.files import atomic_output
from signcaption.paths import cache_dir
from signcaption.training.trials import Trial, exactly_right, minutes, word_count

_SILENCE = "(no caption)"


def draw_confusion(path: Path, signs: Sequence[Trial], threshold: float) -> None:
    pairs = [(trial.expected[0], text) for trial in signs for text in trial.texts(threshold) or [_SILENCE]]
    signed = sorted({word for word, _ in pairs})
    shown = [*signed, *sorted({text for _, text in pairs} - {*signed, _SILENCE}), _SILENCE]
    counts = np.array([[pairs.count((word, text)) for text in shown] for word in signed])
    figure = Figure((9, 8), layout="constrained")
    axes = figure.subplots()
    axes.imshow(counts, cmap="Blues", vmax=2 * counts.max())
    for row, column in np.argwhere(counts):
        axes.text(column, row, counts[row, column], ha="center", va="center")
    thai = FontProperties(fname=_font_file())
    axes.set_xticks(range(len(shown)), shown, fontproperties=thai, rotation=90, parse_math=False)
    axes.set_yticks(range(len(signed)), signed, fontproperties=thai, parse_math=False)
    axes.set(xlabel="Captioned", ylabel="Signed")
    _save(figure, path)


def draw_curve(path: Path, signs: Sequence[Trial], gestures: Sequence[Trial], default: float) -> None:
    def point(threshold: float) -> tuple[float, float]:
        return 10 * word_count(gestures, threshold) / minutes(gestures), exactly_right(
            signs, threshold
        ).percent

    figure = Figure((6, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*map(point, np.linspace(0.05, 0.99, 95)), strict=True))
    for threshold in (0.1, 0.3, 0.5, 0.9, default):
        axes.plot(*point(threshold), "o", color="C1" if threshold == default else "C0")
        label = f"{threshold} (default)" if threshold == default else str(threshold)
        axes.annotate(label, point(threshold), (6, -12), textcoords="offset points")
    axes.set(
        xlabel="False words in 10 minutes of not signing", ylabel="Signs exactly right, %", ylim=(0, 100)
    )
    axes.set_title("As the threshold moves")
    axes.grid(alpha=0.3)
    _save(figure, path)


def _font_file() -> Path:
    """Matplotlib reads fonts only from files."""
    cache_dir().mkdir(parents=True, exist_ok=True)
    with atomic_output(cache_dir() / "thai.ttf") as partial:
        partial.write_bytes(font_bytes())
    return cache_dir() / "thai.ttf"


def _save(figure: Figure, path: Path) -> None:
    with atomic_output(path) as partial:
        figure.savefig(partial, dpi=90)
