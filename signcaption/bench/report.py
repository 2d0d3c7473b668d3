"""The bench's findings as Markdown, which reads as well in a terminal as in the docs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from signcaption.bench.cpu import OTHER, TOTAL


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    baseline: str
    target: str
    met: bool | None
    """None where the clips gave nothing to measure."""


def targets_table(rows: Iterable[Row]) -> str:
    verdicts = {True: "yes", False: "**no**", None: ""}
    lines = ((row.measure, row.ours, row.baseline, row.target, verdicts[row.met]) for row in rows)
    return _table(("Measure", "SignCaption", "Baseline", "Target", "Met"), lines)


def stages_table(columns: Mapping[str, Mapping[str, float]]) -> str:
    """Each column has CPU seconds by stage."""
    stages = dict.fromkeys(stage for column in columns.values() for stage in column)
    lines = (
        [stage, *(f"{column[stage] * 1000:.0f}" if stage in column else "" for column in columns.values())]
        for stage in sorted(stages, key=lambda stage: (stage == TOTAL, stage == OTHER))
    )
    return _table(("Mean CPU ms per second of video", *columns), lines)


def _table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(line)} |\n" for line in (header, ["---"] * len(header), *lines))
