"""v4l2loopback's list of devices: as modprobe's files ask for it, as it is now, and as options."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from signcaption.errors import SignCaptionError

MODULE = "v4l2loopback"
ANY_NUMBER = -1
# In modprobe's order: a file hides those of the same name in later folders.
CONFIG_FOLDERS = ["etc", "run", "usr/local/lib", "usr/lib", "lib"]
_LIST_OPTIONS = {"devices", "video_nr", "card_label", "exclusive_caps"}
_LIMITS = ["max_buffers", "max_openers", "max_width", "max_height"]


@dataclass(frozen=True)
class Loopback:
    number: int
    label: str
    exclusive: bool


def as_options(devices: Sequence[Loopback]) -> dict[str, str]:
    return {
        "devices": str(len(devices)),
        "video_nr": ",".join(str(device.number) for device in devices),
        "exclusive_caps": ",".join(str(int(device.exclusive)) for device in devices),
        "card_label": ",".join(device.label for device in devices),
    }


def as_config_line(devices: Sequence[Loopback]) -> str:
    # The kernel strips only the outermost quotes, so all the labels share one pair.
    options = as_options(devices)
    options["card_label"] = f'"{options["card_label"]}"'
    return " ".join(f"{key}={value}" for key, value in options.items())


def configured_devices(root: Path, ignoring: str) -> list[Loopback] | None:
    """What the files other than `ignoring` ask for, or None if they say nothing about devices."""
    files: dict[str, Path] = {}
    for folder in reversed(CONFIG_FOLDERS):
        files |= {path.name: path for path in (root / folder / "modprobe.d").glob("*.conf")}
    options: dict[str, str] = {}
    try:
        for name in sorted(files.keys() - {ignoring}):
            options |= _options_in(files[name])
        return _devices_from(options) if options.keys() & _LIST_OPTIONS else None
    except (OSError, ValueError) as error:
        raise SignCaptionError(
            f"Cannot read the {MODULE} options of other programs ({error}). "
            "Mend their file in /etc/modprobe.d, then try again."
        ) from error


def present_devices(root: Path) -> list[Loopback]:
    """In the order in which the driver made them, as far as sysfs tells."""
    labels = {
        int(mark.parent.name.removeprefix("video")): _read(mark.with_name("name"))
        for mark in (root / "sys/class/video4linux").glob("video*/max_openers")
    }
    asked = [int(number) for number in _parameter(root, "video_nr").split(",") if number][: len(labels)]
    exclusive = _parameter(root, "exclusive_caps").split(",")
    unasked = iter(sorted(labels.keys() - asked))
    devices = []
    for place in range(len(labels)):
        wish = asked[place] if place < len(asked) else ANY_NUMBER
        number = wish if wish in labels and asked.index(wish) == place else next(unasked)
        devices.append(Loopback(number, labels[number], exclusive[place : place + 1] == ["Y"]))
    return devices


def present_limits(root: Path) -> dict[str, str]:
    return {name: value for name in _LIMITS if (value := _parameter(root, name))}


def _options_in(path: Path) -> dict[str, str]:
    options: dict[str, str] = {}
    with suppress(FileNotFoundError):  # a dangling link
        for line in path.read_text("utf-8-sig", "replace").replace("\\\n", "").splitlines():
            if line.split()[:2] == ["options", MODULE]:
                for word in shlex.split(line)[2:]:
                    key, _, value = word.partition("=")
                    options[key.replace("-", "_")] = value
    return options


def _devices_from(options: dict[str, str]) -> list[Loopback]:
    numbers, labels, exclusive = (
        dict(enumerate(options[key].split(","))) if key in options else {}
        for key in ("video_nr", "card_label", "exclusive_caps")
    )
    count = int(options.get("devices", -1))
    if count < 0:
        count = 1 + max((place for place, number in numbers.items() if int(number) >= 0), default=0)
    return [
        Loopback(
            int(numbers.get(place, ANY_NUMBER)),
            # The driver's own default, which a longer list cannot leave out.
            labels.get(place, f"Dummy video device (0x{place:04X})"),
            exclusive.get(place, "0")[:1] in "1yY",
        )
        for place in range(count)
    ]


def _parameter(root: Path, name: str) -> str:
    return _read(root / "sys/module" / MODULE / "parameters" / name)


def _read(path: Path) -> str:
    return path.read_text("utf-8", "ignore").strip() if path.exists() else ""
