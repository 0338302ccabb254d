"""Joining the desktop's menu, as the desktop's own tools see it."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PySide6.QtCore import QFile

from prgui.gui import desktop

TOOLS = ("gio", "desktop-file-validate", "update-desktop-database", "update-mime-database")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="freedesktop.org")


def install(folder, monkeypatch, program="prgui-window"):
    """As pip and uv do. The program writes its argument to a file beside that."""
    packages = folder / "lib"
    (record := packages / "prgui-1.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text("Name: prgui\nVersion: 1\n")
    (record / "RECORD").write_text(f"../{program},,\n")
    (folder / program).write_text('#!/bin/sh\nprintf %s "$1" > "$1.opened"\n')
    (folder / program).chmod(0o755)
    monkeypatch.syspath_prepend(packages)
    return folder / program


def toggle(user):
    """Returns the entry's words, as they were."""
    entry = user.window.menus.actions["desktop"]
    entry.parent().aboutToShow.emit()
    words = entry.text()
    user.menu("desktop")
    user.wait()
    return words


@on_linux
@pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason="needs the desktop's tools")
@pytest.mark.parametrize("folder", ["plain", "我的 tools", "a \"b\" $c `d` \\e 'f' 100%"])
def test_a_saved_analysis_opens_with_prgui_until_that_is_undone(
    user, tmp_path, monkeypatch, folder
):
    def run(*command):
        home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(command, env=os.environ | home, text=True)

    install(tmp_path / folder, monkeypatch)
    (saved := tmp_path / "三月 fraud.prgui").write_bytes(b"PK\3\4")
    assert toggle(user).startswith("Add")
    assert run("desktop-file-validate", tmp_path / "share/applications/prgui.desktop") == ""
    assert "standard::content-type: application/x-prgui" in run("gio", "info", saved)
    run("gio", "open", saved)
    assert Path(f"{saved}.opened").read_text("utf-8") == str(saved)
    assert toggle(user).startswith("Remove")
    assert "x-prgui" not in run("gio", "info", saved)
    assert not list((tmp_path / "share").rglob("*prgui.*"))


@on_linux
def test_missing_tools_are_named(user, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch)
    monkeypatch.setenv("PATH", "")
    toggle(user)
    assert "install shared-mime-info, desktop-file-utils" in user.window.messages.text.text()


@on_linux
def test_a_folder_that_cannot_be_made_is_named(user, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch)
    (tmp_path / "share").mkdir(exist_ok=True)
    (tmp_path / "share/icons").touch()
    toggle(user)
    assert "share/icons" in user.window.messages.text.text()
    assert not desktop.current().has_entry()


@on_linux
def test_a_checkout_that_is_not_installed_is_told_so(user, monkeypatch):
    monkeypatch.setattr(desktop.metadata, "distributions", lambda name: [])
    toggle(user)
    assert "only an installed prgui" in user.window.messages.text.text()


@pytest.mark.skipif(sys.platform != "win32", reason="the registry")
def test_windows_gets_a_shortcut_and_an_association_and_loses_them(user, tmp_path, monkeypatch):
    import winreg

    from prgui.gui.desktop import windows

    def value(key):
        with suppress(FileNotFoundError):
            return winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{windows.CLASSES}\{key}")

    assert windows._shortcut().parent.parts[-2:] == ("Start Menu", "Programs")
    monkeypatch.setattr(windows, "CLASSES", r"Software\prgui-test")
    monkeypatch.setattr(windows, "_shortcut", lambda: tmp_path / "Programs/prgui.lnk")
    program = install(tmp_path / "我的 tools", monkeypatch, "prgui-window.exe")
    assert toggle(user).startswith("Add")
    # Wine keeps a shortcut's target in the ANSI code page.
    target = Path(QFile.symLinkTarget(str(windows._shortcut())))
    assert str(target).encode("ascii", "replace") == str(program).encode("ascii", "replace")
    assert value(rf"{value('.prgui')}\shell\open\command") == f'"{program}" "%1"'
    assert Path(value(r"prgui.analysis\DefaultIcon")).is_file()
    assert toggle(user).startswith("Remove")
    assert (value(".prgui"), value("prgui.analysis"), windows.has_entry()) == (None, None, False)
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, windows.CLASSES)


def test_elsewhere_it_is_not_offered(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert desktop.current() is None
