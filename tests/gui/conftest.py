import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from prgui.gui import app
from prgui.gui.files import choosers, saver
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def qapp():
    return app.application()


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    """Someone at a fresh window. The test fails if a widget or a thread outlives it."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    threads = threading.active_count()
    gc.disable()  # As in the real window: a worker must never finalise a Qt object.
    driver = Driver(tmp_path)
    monkeypatch.setattr(choosers, "file_to_write", driver.choose_file)
    monkeypatch.setattr(saver, "ask_about_changes", driver.answer_question)
    monkeypatch.setattr(saver, "ask_about_newer", driver.answer_question)
    yield driver
    driver.quit()
    gc.enable()
    gc.collect()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert QApplication.allWidgets() == []
    # Work that was cancelled is left to run out.
    qtbot.waitUntil(lambda: threading.active_count() <= threads)
