"""Set-up on Windows and macOS, against what their programs and pyvirtualcam document."""

import re

import pytest

from signcaption.doctor import computer
from signcaption.errors import SignCaptionError
from signcaption.system.macos_driver import MacDriver
from signcaption.system.templates import INSTALL
from signcaption.system.windows_driver import WindowsDriver

UNITY = r"HKEY_CLASSES_ROOT\CLSID\{5C2CD55C-92AD-4999-8666-912BD3E70010}"
OBS = r"HKEY_CLASSES_ROOT\CLSID\{A3FCE0F5-3493-419F-958A-ABA1250EC20B}\InprocServer32"
SCRIPT = INSTALL / "windows/unity-capture.ps1"


@pytest.fixture(autouse=True)
def program_files(monkeypatch, tmp_path, system_programs, windows_registry):
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "Program Files"))
    return tmp_path / "Program Files"


def download(tmp_path, inside="", names=("32", "64")):
    folder = tmp_path / "ดาวน์โหลด ของฉัน"
    (folder / inside).mkdir(parents=True)
    for name in names:
        (folder / inside / f"UnityCaptureFilter{name}.dll").touch()
    return folder


def test_windows_without_a_driver_names_both_and_settles_for_obs(windows_registry):
    assert re.search("UnityCapture.*OBS", WindowsDriver().plan_setup().left_to_do)
    windows_registry[OBS] = {"": r"C:\obs-virtualcam-module64.dll"}
    assert WindowsDriver().plan_setup().left_to_do is None
    assert WindowsDriver().camera_name() == "OBS Virtual Camera"


@pytest.mark.parametrize("inside", ["", "Install", "UnityCapture-master/Install"])
@pytest.mark.parametrize("names", [("32", "64"), ("32bit", "64bit")])
def test_unity_capture_is_registered_once_and_removed(
    tmp_path, program_files, system_programs, windows_registry, inside, names
):
    folder, target = download(tmp_path, inside, names), program_files / "SignCaption camera"
    driver = WindowsDriver(folder)
    assert driver.plan_undo().changes == []
    (change,) = driver.plan_setup().changes
    change.apply()
    windows_registry[UNITY] = {"": "SignCaption camera"}
    target.mkdir(parents=True)
    assert (driver.camera_name(), driver.plan_setup().changes) == ("SignCaption camera", [])
    (change,) = driver.plan_undo().changes
    change.apply()
    register, remove = (command[command.index("-File") + 1 :] for command in system_programs.commands)
    common = [str(SCRIPT), "-Target", str(target)]
    assert register == [*common, "-Source", str(folder / inside), "-Name", "SignCaption camera"]
    assert remove == [*common, "-Remove"]
    # Windows PowerShell reads a script without a BOM in the local code page.
    declared = re.findall(r"\[(?:string|switch)\] \$(\w+),?\n", SCRIPT.read_text("ascii"))
    assert {f"-{name}" for name in declared} == {word for word in register + remove if word[0] == "-"}


def test_another_programs_unity_capture_is_left_alone(tmp_path, program_files, windows_registry):
    windows_registry[UNITY] = {"": "Their camera"}
    (program_files / "SignCaption camera").mkdir(parents=True)
    with pytest.raises(SignCaptionError, match="Their camera"):
        WindowsDriver(download(tmp_path)).plan_setup()
    assert WindowsDriver().plan_undo().changes == []


def test_half_a_download_is_refused(tmp_path):
    with pytest.raises(SignCaptionError, match="unzipped"):
        WindowsDriver(download(tmp_path, names=["64"])).plan_setup()


@pytest.mark.parametrize("key", computer.CONSENT_KEYS)
def test_doctor_reads_windows_privacy_switches(windows_registry, monkeypatch, key):
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.setattr(computer.v4l2, "list_devices", list)
        windows_registry[key] = {"Value": "Allow"}
        allowed = computer.check_permissions()
        windows_registry[key] = {"Value": "Deny"}
        denied = computer.check_permissions()
    assert (allowed.verdict, denied.verdict) == ("ok", "FAIL")


@pytest.mark.parametrize(
    ("states", "name", "advice"),
    [
        ([], None, "Install it"),
        (["activated waiting for user"], None, "waiting to be allowed"),
        (["terminated waiting to uninstall on reboot", "activated enabled"], "OBS Virtual Camera", ""),
    ],
)
def test_macos_follows_the_state_of_obs_extension(system_programs, states, name, advice):
    rows = ["*\t*\tTEAM\tcom.example.other (1.0/1)\tOther\t[activated enabled]"] + [
        f"\t*\tTEAM\tcom.obsproject.obs-studio.mac-camera-extension (30.2.3/1)\tOBS\t[{state}]"
        for state in states
    ]
    system_programs.answers["systemextensionsctl"] = "\n".join(rows)
    plan = MacDriver().plan_setup()
    assert (MacDriver().camera_name(), plan.changes) == (name, [])
    assert advice in plan.left_to_do if advice else plan.left_to_do is None
