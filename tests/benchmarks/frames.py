"""Opening the window, and timing the frames of a drag in it."""

import statistics
import time
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

import prgui
from prgui.api import unwrap
from prgui.gui import app
from prgui.gui.shell.window import Window
from prgui.gui.slices.tab import REST_MS
from tests.benchmarks.data import rows

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
TURNS = 15


def settle(window):
    loop = QEventLoop()
    while window.store.jobs.running:
        QTimer.singleShot(20, loop.quit)
        loop.exec()
    app.application().processEvents()


def open_window():
    app.application()
    window = Window()
    app.Safeguards.cover(window)
    window.resize(1280, 720)
    window.show()
    QTest.qWaitForWindowExposed(window)
    return window


def close(window):
    window.store.history.saved = window.store.analysis
    window.close()
    window.deleteLater()


def frame_time(widget, at, place, frames):
    """The median time from a mouse move to the finished paint, with the button held.

    `at` gives the point in `widget` for a share of the way across, and `place` the share at which
    the dragged thing stands.
    """
    QTest.mouseMove(widget, at(place()))
    QTest.mousePress(widget, LEFT, NONE, at(place()))
    times, places = [], set()
    for frame in range(frames):
        start = time.perf_counter()
        QTest.mouseMove(widget, at(0.2 + frame % 60 / 100))
        for _ in range(3):  # The scene, the layout and the paint each take a turn of the loop.
            app.application().processEvents()
        times.append(time.perf_counter() - start)
        places.add(place())
    QTest.mouseRelease(widget, LEFT, NONE, at(0.5))
    assert len(places) > min(frames, 60) / 2, "nothing moved"
    return statistics.median(times)


def on_canvas(canvas, box):
    return lambda x: canvas.mapFromScene(box.mapViewToScene(QPointF(x, 0.2)))


def line_frame(plot, frames):
    at = on_canvas(plot.canvas, plot.box)
    return frame_time(plot.canvas.viewport(), at, lambda: plot.marks.cursor, frames)


def slider_frame(slider, frames):
    def at(share):
        return QPoint(8 + round(share * (slider.width() - 16)), slider.height() // 2)

    return frame_time(slider, at, lambda: slider.value() / slider.maximum(), frames)


@contextmanager
def frames_of(analysis, tab="threshold", view=None):
    """A function that times a drag, in a window of its own. `view` is one of the Slices tab's."""
    window = open_window()
    window.store.start(unwrap(analysis))
    window.store.show_strip("scores")
    window.store.look(tab=tab)
    page = window.workspace.pages[tab]
    if view:
        page.views[view].click()
    settle(window)

    def frame(frames=60):
        window.raise_()
        settle(window)
        found = slider_frame(page.bar.slider, frames) if view else line_frame(page.plot, frames)
        QTest.qWait(2 * REST_MS)  # What the drag set going must not run into another's turn.
        settle(window)
        return found

    yield frame
    close(window)


def side_by_side(*cases):
    """The time of a frame in each case, which is the arguments of `frames_of`."""
    with ExitStack() as windows:
        return typical(*(windows.enter_context(frames_of(*case)) for case in cases))


def plain(n, **options):
    y, s, _ = rows(n)
    return prgui.compare(y, {"model": s}, **options)


def typical(*frames):
    """The first function's median, and the others' times by their median ratio to it.

    They take short turns, so that each ratio is of two that met the same machine.
    """
    turns = [[frame() for frame in frames] for _ in range(TURNS)]
    first = statistics.median(turn[0] for turn in turns)
    ratios = ([turn[place] / turn[0] for turn in turns] for place in range(len(frames)))
    return [first * statistics.median(own) for own in ratios]
