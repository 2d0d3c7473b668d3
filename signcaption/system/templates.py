"""The files under install/."""

from pathlib import Path
from string import Template

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the folder inside the package, a checkout beside it.
INSTALL = _PACKAGE / "install" if (_PACKAGE / "install").is_dir() else _PACKAGE.parent / "install"


def render(name: str, **values: str) -> str:
    return Template((INSTALL / name).read_text("utf-8")).substitute(values)


def holds(path: Path, text: str) -> bool:
    """Whether this file exists with exactly this content."""
    try:
        return path.read_bytes() == text.encode()
    except OSError:
        return False
