"""Start at login. tests/guest/test_service.py gives the unit to a real systemd."""

import os
import plistlib
import subprocess
import sys

import pytest

from signcaption.errors import SignCaptionError
from signcaption.system.linux_login import LinuxLogin
from signcaption.system.login import set_start_at_login
from signcaption.system.macos_login import MacLogin
from signcaption.system.windows_login import WindowsLogin
from tests.support import program
from tests.waiting import wait_until

RUN = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run"
APPROVED = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch, system_programs, windows_registry):
    monkeypatch.setenv("HOME", str(tmp_path / "สมชาย ใจดี"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "สมชาย ใจดี"


@pytest.mark.parametrize("system", [LinuxLogin, MacLogin, WindowsLogin])
def test_installing_and_uninstalling_can_be_repeated_and_leave_nothing(system, user, monkeypatch):
    login = system()
    assert (login.is_installed(), login.start_agent(), login.uninstall()) == (False, False, [])
    places = login.install()
    assert login.install() == places and login.is_installed()
    monkeypatch.setattr(sys, "executable", "/another/copy/python")
    assert not login.is_installed()
    assert login.uninstall() == places
    assert login.uninstall() == []
    assert not [path for path in user.rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", ["โปรแกรม ของฉัน", "100% $HOME `id`", 'it\'s "x" \\n;'])
def test_a_real_desktop_launcher_starts_the_tray_from_any_path(tmp_path, user, monkeypatch, name):
    python, heard = tmp_path / name / "python", tmp_path / "heard"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\nprintf "%s\\n" "$SIGNCAPTION_HOME" "$@" >{heard}~; mv {heard}~ {heard}\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("SIGNCAPTION_HOME", str(python.parent))
    LinuxLogin().install()
    entry = user / ".config/autostart/signcaption.desktop"
    subprocess.run([program("desktop-file-validate"), entry], check=True)
    subprocess.run([program("gio"), "launch", entry], check=True, env={"LANG": "C.UTF-8", "PATH": os.defpath})
    wait_until(heard.exists)
    assert heard.read_text("utf-8").splitlines() == [str(python.parent), "-P", "-m", "signcaption", "tray"]


def test_without_systemd_the_tray_is_left_to_start_the_agent(user, system_programs):
    system_programs.failing = ["systemctl"]
    assert LinuxLogin().install() == [str(user / ".config/autostart/signcaption.desktop")]
    assert not LinuxLogin().start_agent()


def test_a_folder_that_cannot_be_made_is_named(user):
    user.touch()
    with pytest.raises(SignCaptionError, match="สมชาย ใจดี"):
        set_start_at_login(True)


def test_launchd_gets_two_jobs_and_starts_the_agent(user, home, system_programs):
    MacLogin().install()
    agent, tray = sorted((user / "Library/LaunchAgents").iterdir())
    for file, arguments in ((agent, ["run", "--background"]), (tray, ["tray"])):
        job = plistlib.loads(file.read_bytes())
        assert (job["Label"], job["RunAtLoad"]) == (file.stem, True)
        assert job["ProgramArguments"] == [sys.executable, "-P", "-m", "signcaption", *arguments]
        assert job["EnvironmentVariables"] == {"SIGNCAPTION_HOME": str(home)}
    system_programs.failing = ["bootstrap"]  # as when it is loaded already
    assert MacLogin().start_agent()
    assert system_programs.commands == [
        ["launchctl", "bootstrap", f"gui/{os.getuid()}", str(agent)],
        ["launchctl", "kickstart", f"gui/{os.getuid()}/signcaption.agent"],
    ]


def test_windows_runs_the_tray_with_no_console(windows_registry, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "executable", "C:/Users/สมชาย ใจดี/Scripts/python.exe")
        WindowsLogin().install()
    command = '"C:/Users/สมชาย ใจดี/Scripts/pythonw.exe" -P -m signcaption tray'
    assert windows_registry[RUN] == {"SignCaption": command}


def test_an_entry_switched_off_in_task_manager_is_switched_on_again(windows_registry):
    WindowsLogin().install()
    windows_registry[APPROVED] = {"SignCaption": b"\x03" + bytes(11)}
    assert not WindowsLogin().is_installed()
    WindowsLogin().install()
    assert WindowsLogin().is_installed()


def test_a_command_that_windows_would_ignore_is_refused(monkeypatch):
    monkeypatch.setattr(sys, "executable", "C:/" + "x" * 260)
    with pytest.raises(SignCaptionError, match="shorter path"):
        WindowsLogin().install()
