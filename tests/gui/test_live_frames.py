"""A drag repaints only parts of the window, and works out only rows in sight. None may go stale."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QGuiApplication, QHelpEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

import prgui
from prgui.api import unwrap

RNG = np.random.default_rng(0)
LABELS = np.arange(600) % 3 == 0
SCORES = {f"m{k}": RNG.normal(size=600) + LABELS * (2 - k / 20) for k in range(30)}


def start(user, analysis, tab="threshold"):
    user.store.start(unwrap(analysis))
    user.store.look(tab=tab)
    user.wait()
    return user.space.pages[tab]


@pytest.fixture
def payments(tmp_path):
    table = {"label": LABELS, "score": SCORES["m0"], "amount": np.arange(600) + 1}
    pd.DataFrame(table | {"site": np.arange(600) % 7}).to_csv(tmp_path / "a.csv", index=False)
    return prgui.load(
        tmp_path / "a.csv", amount="amount", group="site", pick="loss=8:0.1", review="top=5%"
    )


def pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), int).reshape(image.height(), -1, 4)[..., :3]


def assert_screen_is_fresh(user):
    def screen():
        QTest.qWait(30)  # A new layout takes a turn of the loop for each widget that it climbs.
        return pixels(user.window.screen().grabWindow(user.window.winId()))

    before = screen()
    for widget in QApplication.allWidgets():
        widget.update()
    assert np.count_nonzero(abs(screen() - before) > 40) == 0


def test_each_frame_is_what_a_whole_repaint_would_give(user, payments, qtlog):
    plot = start(user, payments).plot
    user.store.show_strip("scores")
    user.wait()
    user.press(plot, plot.marks.cursor - 0.1)
    for recall in (0.5, 0.02, 0.97, 0.4):
        user.move(plot, recall)
        assert plot.marks.cursor == pytest.approx(recall, abs=0.01)
        assert_screen_is_fresh(user)
    user.release(plot, 0.4)
    note = user.tab.reach
    assert note.height() >= note.heightForWidth(note.width()) > 1.5 * note.fontMetrics().height()
    assert [record.message for record in qtlog.records if "Mouse" in record.message] == []


@pytest.mark.parametrize("sorted_by", [-1, 7])
def test_so_is_each_frame_of_the_slices(user, payments, sorted_by):
    tab = start(user, payments, "slices")
    tab.forest.horizontalHeader().setSortIndicator(sorted_by, Qt.SortOrder.AscendingOrder)
    for notch in (500, 510, 100, 900):
        tab.bar.slider.setValue(notch)
        assert_screen_is_fresh(user)


def test_painted_figures_have_tooltips_and_are_read_aloud(user):
    tab = start(user, prgui.compare(LABELS, {"m0": SCORES["m0"]}))
    user.drag(tab.plot, 0.5)
    grid, recall = tab.metrics.grid, user.metric("recall")
    said = QAccessible.queryAccessibleInterface(grid.names["recall"])
    assert said.text(QAccessible.Text.Description).startswith(f"{recall}, 0.4")
    said = QAccessible.queryAccessibleInterface(tab.sentence)
    assert said.text(QAccessible.Text.Name).startswith("Flags ")
    for widget, at in (
        (grid.names["recall"], QPoint(3, 3)),
        (grid, QPoint(grid.width() - 5, grid.names["recall"].y() + 3)),
    ):
        QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
        assert "Recall = " in QToolTip.text()
        assert recall in QToolTip.text()
    QToolTip.hideText()
    QTest.qWait(400)


@pytest.mark.parametrize("sorted_by", [-1, 1])
def test_models_out_of_sight_are_at_the_recall_of_the_line(user, sorted_by):
    tab = start(user, prgui.compare(LABELS, SCORES), "compare")
    tab.at_recall.horizontalHeader().setSortIndicator(sorted_by, Qt.SortOrder.AscendingOrder)
    user.press(tab.plot, tab.plot.marks.cursor)
    for recall in (0.6, 0.3):
        user.move(tab.plot, recall)
        assert_screen_is_fresh(user)
        caught = int(np.ceil(tab.recall * 200 - 1e-9))
        expected = {
            name: f"{LABELS[s >= np.sort(s[LABELS])[-caught]].mean():.3f}"
            for name, s in SCORES.items()
        }
        shown = user.column(tab.at_recall, "Precision")
        assert dict(zip(user.column(tab.at_recall, "Model"), shown, strict=True)) == expected
        assert sorted_by < 0 or shown == sorted(shown)
        tab.at_recall.copy_all()
        lines = QGuiApplication.clipboard().text().splitlines()[1:]
        assert dict(line.split("\t")[:2] for line in lines) == expected
    user.release(tab.plot, 0.3)
