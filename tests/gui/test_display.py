"""Choosing between Wayland and X11, and saying why neither will do."""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from prgui.gui import display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others always have a display")

OPEN_THE_DEMO = """
from PySide6.QtTest import QTest
from prgui.gui import app
from tests.gui.driver import Driver

qt = app.application()
user = Driver(None)
user.menu("sample.shirts")
user.wait()
exposed = QTest.qWaitForWindowExposed(user.window)
print(qt.platformName(), qt.desktopFileName(), exposed, len(user.names()))
user.quit()
"""


@pytest.fixture
def runtime(monkeypatch):
    """A session whose Wayland socket is not there. The path of a socket must be short."""
    with tempfile.TemporaryDirectory() as folder:
        for variable in ("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            monkeypatch.setenv(variable, folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-7")
        monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
        yield Path(folder)


def open_the_demo():
    return subprocess.check_output([sys.executable, "-c", OPEN_THE_DEMO], text=True, timeout=120)


@pytest.mark.skipif(not shutil.which("weston"), reason="needs weston")
def test_the_window_opens_under_wayland(runtime, monkeypatch, qtbot):
    monkeypatch.delenv("DISPLAY", raising=False)
    command = "weston --backend=headless-backend.so --socket=wayland-7 --no-config"
    with subprocess.Popen(command.split(), stderr=subprocess.DEVNULL) as weston:
        try:
            qtbot.waitUntil(lambda: display.obstacle() is None, timeout=30_000)
            assert open_the_demo() == "wayland prgui True 5\n"
        finally:
            weston.terminate()


@pytest.mark.skipif(not os.environ.get("DISPLAY"), reason="needs X11")
def test_x11_stands_in_for_a_stale_wayland_unless_that_was_demanded(runtime, monkeypatch):
    assert display.obstacle() is None
    assert open_the_demo() == "xcb prgui True 5\n"
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    assert "QT_QPA_PLATFORM allows only wayland: unset it" in display.obstacle()


def test_a_stale_wayland_alone_is_named_with_its_cure(runtime, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    done = subprocess.run([sys.executable, "-m", "prgui"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "WAYLAND_DISPLAY=wayland-7 does not answer. Start prgui from" in done.stderr


def test_only_the_packages_that_are_missing_are_named(runtime, monkeypatch):
    def load(library):
        if "wayland" in library:
            raise OSError(f"{library}: no such file")

    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(ctypes, "CDLL", load)
    assert display.obstacle().endswith("apt install libwayland-client0 libwayland-cursor0")


def test_another_platform_is_left_to_qt(runtime, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert (display.obstacle(), display.platform()) == (None, None)
