"""The camera on Windows: Unity Capture under our name, or else the one that OBS installs."""

import os
from pathlib import Path

from signcaption.errors import SignCaptionError
from signcaption.system import programs, registry
from signcaption.system.driver import Change, Plan
from signcaption.system.templates import INSTALL
from signcaption.video.cameras import CAMERA_NAME, OBS_CAMERA_NAME

# The keys in which pyvirtualcam looks. Unity Capture's holds the camera's name.
UNITY_KEY = r"HKEY_CLASSES_ROOT\CLSID\{5C2CD55C-92AD-4999-8666-912BD3E70010}"
OBS_KEY = r"HKEY_CLASSES_ROOT\CLSID\{A3FCE0F5-3493-419F-958A-ABA1250EC20B}"
NO_DRIVER = (
    "Windows needs a camera driver. Download and unzip https://github.com/schellingb/UnityCapture, then "
    "run `signcaption setup --unity-capture FOLDER`. Or install OBS Studio from https://obsproject.com."
)


class WindowsDriver:
    """`download` is the folder into which the user has unzipped Unity Capture."""

    def __init__(self, download: Path | None = None) -> None:
        self._download = download
        self._target = Path(os.environ.get("PROGRAMFILES", r"C:\Program Files")) / "SignCaption camera"

    def camera_name(self) -> str | None:
        if _unity_name() == CAMERA_NAME:
            return CAMERA_NAME
        return OBS_CAMERA_NAME if registry.read(OBS_KEY + r"\InprocServer32") else None

    def plan_setup(self) -> Plan:
        if self._download is None or _unity_name() == CAMERA_NAME:
            return Plan(left_to_do=None if self.camera_name() else NO_DRIVER)
        if other := _unity_name():
            raise SignCaptionError(
                f'Another program has registered Unity Capture as "{other}", and set-up would replace it. '
                "Uninstall that camera first, or install OBS Studio instead."
            )
        source = _filters_folder(self._download)
        summary = f'Copy Unity Capture from {source} to {self._target}, and register it as "{CAMERA_NAME}"'
        return Plan([self._script(summary, "-Source", str(source), "-Name", CAMERA_NAME)])

    def plan_undo(self) -> Plan:
        if not self._target.exists():
            return Plan()
        if _unity_name() not in (CAMERA_NAME, ""):
            return Plan(left_to_do=f"Unity Capture is another program's now. Just delete {self._target}.")
        return Plan([self._script(f'Unregister "{CAMERA_NAME}" and remove {self._target}', "-Remove")])

    def _script(self, summary: str, *arguments: str) -> Change:
        script = str(INSTALL / "windows" / "unity-capture.ps1")
        command = ["powershell.exe", "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", script]
        fix = "Close the apps that list cameras, run this again, and answer Yes when Windows asks."

        def apply() -> None:
            programs.run([*command, "-Target", str(self._target), *arguments], fix)

        return Change(summary, apply, f"with regsvr32, by {script}")


def _unity_name() -> str:
    return (registry.read(UNITY_KEY) or "").strip()


def _filters_folder(download: Path) -> Path:
    # Explorer unzips into a folder that holds the archive's own top folder.
    for folder in (download, download / "Install", *download.glob("*/Install")):
        # Older releases end the names in "bit".
        if all(any(folder.glob(f"UnityCaptureFilter{bits}*.dll")) for bits in (32, 64)):
            return folder.absolute()
    raise SignCaptionError(
        f"{download} does not hold UnityCaptureFilter32.dll and UnityCaptureFilter64.dll. "
        "Give the folder into which you unzipped Unity Capture."
    )
