"""Starting Qt, and the process-wide settings that the window needs while it is open."""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from types import TracebackType
from typing import ClassVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from prgui.bundled import resource
from prgui.gui import display
from prgui.gui.shell.window import Window
from prgui.termination import if_terminated


class Safeguards(QObject):
    """Changes three global settings for as long as any window is open.

    The cyclic collector may finalise a Qt object on a worker and crash, so it runs on a timer.
    Workers must hand over the GIL often, or painting crawls. An unexpected exception is shown.
    """

    _active: ClassVar["Safeguards | None"] = None

    @classmethod
    def cover(cls, window: Window) -> None:
        """This also keeps the window alive until it is closed."""
        cls._active = cls._active or cls()
        cls._active._windows.append(window)
        window.closed.connect(cls._active._release)

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._windows: list[Window] = []
        self._before = gc.isenabled(), sys.getswitchinterval(), sys.excepthook
        gc.disable()
        sys.setswitchinterval(0.0002)
        sys.excepthook = self._show
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def _collect(self) -> None:
        due = [
            count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)
        ]
        if due[0]:
            gc.collect(2 if all(due) else int(due[1]))

    def _show(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        self._before[2](kind, error, trace)
        # Later, since this may be the middle of a paint.
        store = self._windows[-1].store
        QTimer.singleShot(0, store, partial(store.fail, error))

    def _release(self) -> None:
        self._windows = [window for window in self._windows if window is not self.sender()]
        if not self._windows:
            collecting, interval, sys.excepthook = self._before
            sys.setswitchinterval(interval)
            if collecting:
                gc.enable()
            Safeguards._active = None
            self.deleteLater()


def application() -> QApplication:
    app = QApplication.instance()
    if isinstance(app, QApplication):
        return app
    platform = display.platform()
    app = QApplication(["prgui", "-platform", platform] if platform else ["prgui"])
    # Wayland finds a window's icon through the desktop entry of this name.
    app.setDesktopFileName("prgui")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(resource("window/icon.svg"))))
    return app


def _loop_is_running() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_shell = str(getattr(shell, "active_eventloop", "")).startswith("qt")
    return in_shell or QThread.currentThread().loopLevel() > 0


def run(prepare: Callable[[Window], object], language: str | None = None) -> int:
    app = application()
    window = Window(language)
    Safeguards.cover(window)
    window.show()
    window.recovery.offer_next()
    prepare(window)
    if _loop_is_running():
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return 0
    # Ctrl+C in the terminal closes the window as its own button would.
    in_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, lambda *_: window.close()) if in_main else None
    window.closed.connect(window.deleteLater)
    window.destroyed.connect(app.quit)
    app.setQuitOnLastWindowClosed(False)
    try:
        with (
            if_terminated(window.autosave.write),
            if_terminated(window.saver.finish),
            if_terminated(window.opener.close),
        ):
            return app.exec()
    finally:
        if in_main:
            signal.signal(signal.SIGINT, before)
