"""A seeded visitor who works whatever the window offers, so that a new control needs no entry here.

Nothing may go wrong, and the matrix must equal a plain count of the rows. What is left at the end
must make a report, in each format in turn, and be saved and opened with the same figures.
`PRGUI_VISITS` sets the number of visits.
"""

import os
import random

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

import prgui
from prgui import api
from prgui.core import review
from prgui.core.decisions import resampling
from prgui.export.formats import FORMATS
from prgui.gui.files import choosers
from prgui.gui.plots.plot import Plot
from tests.gui.driver import LEFT, PLAIN, Answer
from tests.saved.test_golden import differences
from tests.scenes import simulated

VISIT = 100
VISITS = int(os.environ.get("PRGUI_VISITS", 6))
TYPED = (
    "", "0", "1", "5", "50", "90", "0.3", "-2", "1e999", "x", "<b>{a}&", "split=val", "site=s1",
    "amount>=20", "recall>=0.5", "ap_low>0.99", "20,40", "cat",
)  # fmt: skip
KEYS = ("Left", "Right", "Up", "Down", "Space", "Home", "End", "PageDown", "Plus", "Escape")
LEAVES_THE_WINDOW = ("quit", "desktop")


def write_files(folder, seed):
    """The ways to open each kind of analysis."""
    rng, n = np.random.default_rng(seed), 120
    y, kind = rng.random(n) < 0.3, rng.integers(3, size=n)
    structure = {
        "site": rng.choice(["s1", "s2", "北", ""], n), "age": rng.integers(18, 80, n),
        "patient": rng.integers(40, size=n), "amount": rng.exponential(50, n).round(2),
        "date": pd.Timestamp("2026-01-01") + pd.to_timedelta(rng.integers(200, size=n), "D"),
        "rule": np.where(y ^ (rng.random(n) < 0.2), "yes", "no"),
        "split": rng.choice(["val", "test"], n),
    }  # fmt: skip
    scores = {f"score_{m}": rng.beta(2 + k * y, 3).round(2) for k, m in enumerate("abc", 1)}
    logits = rng.normal(size=(n, 3)) + 2 * np.eye(3)[kind]
    shares = dict(
        zip(["cat", "dog", "猫"], (np.exp(logits).T / np.exp(logits).sum(1)), strict=True)
    )
    tables = {
        "rich.csv": pd.DataFrame({"label": y, **scores, **structure}),
        "later.csv": pd.DataFrame({"label": y[::-1], **scores, **structure}),
        "classes.csv": pd.DataFrame({"truth": np.array([*shares])[kind], **shares, **structure}),
    }
    for name, table in tables.items():
        table.to_csv(folder / name, index=False)
    rich, roles = folder / "rich.csv", {"group": "site", "bands": "age", "time": "date"}
    detections, truth = simulated(seed, 12).coco(folder)
    return [
        lambda: prgui.load(rich, amount="amount", decision="rule", pick="loss=5", **roles),
        lambda: prgui.load(folder / "classes.csv", group="site"),
        lambda: prgui.load(detections, labels=truth, group="size"),
        lambda: prgui.load(rich, cluster="patient", review="top=20", require="recall>=0.6"),
        lambda: prgui.load(rich, tune_where="split=val", pick="recall=0.8", time="date"),
        lambda: prgui.load(rich, cluster="patient", per_cluster="max", vocabulary="clinical"),
    ]


class Visitor:
    def __init__(self, user, seed):
        self.user, self.rng, self.trail = user, random.Random(seed), []
        openers = write_files(user.folder, seed)
        self.first = api.unwrap(openers[seed % len(openers)]())
        user.store.start(self.first)
        self.ways = {
            QAbstractButton: self.press, QComboBox: self.choose, QLineEdit: self.type,
            QPlainTextEdit: self.write, QAbstractItemView: self.point, QTabBar: self.point,
            QAbstractSlider: self.slide, Plot: self.drag,
        }  # fmt: skip

    def some_file(self, *asked):
        names = "rich.csv", "later.csv", "classes.csv", "truth.json", "analysis.prgui"
        return [str(self.user.folder / self.rng.choice(names))]

    def act(self):
        user, rng = self.user, self.rng
        user.answer = rng.choice([Answer.Discard, Answer.Save, Answer.Cancel])
        over = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if over and rng.random() < 0.15:
            over.close()
        elif isinstance(over, QMenu):
            over.close()
            self.pick(over)
        elif not over and not 0 < len(user.store.analysis.entries) < 12:
            user.store.start(self.first)
        elif not over and rng.random() < 0.3:
            self.pick(user.window.menuBar())
        else:
            self.work(over or user.window)
        user.wait() if rng.random() < 0.8 else user.pump()

    def pick(self, menu):
        actions = self.user.window.menus.actions
        barred = [actions[key] for key in LEAVES_THE_WINDOW if key in actions]
        offered = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a not in barred]
        if offered:
            action = self.rng.choice(offered)
            self.trail.append(action.text())
            if inner := action.menu():
                inner.aboutToShow.emit()
                self.pick(inner)
            else:
                action.trigger()

    def work(self, top):
        usable = [w for w in top.findChildren(QWidget) if w.isVisible() and w.isEnabled()]
        found = [(w, way) for w in usable for kind, way in self.ways.items() if isinstance(w, kind)]
        if found:
            widget, way = self.rng.choice(found)
            self.trail.append(f"{type(widget).__name__} {widget.accessibleName()}")
            way(widget)

    def press(self, button):
        self.trail.append(button.text())
        if menu := getattr(button, "menu", lambda: None)():  # A click would wait for it to close.
            menu.aboutToShow.emit()
            self.pick(menu)
        else:
            button.click()

    def choose(self, box):
        if box.count():
            box.setCurrentIndex(place := self.rng.randrange(box.count()))
            box.activated.emit(place)

    def type(self, field):
        self.trail.append(text := self.rng.choice(TYPED))
        self.user.type(field, text)

    def write(self, field):
        field.setPlainText(self.rng.choice(TYPED))

    def slide(self, slider):
        slider.setValue(self.rng.randint(slider.minimum(), slider.maximum()))

    def point(self, view):
        area = view.viewport() if isinstance(view, QAbstractItemView) else view
        spot = QPoint(
            self.rng.randint(0, area.width()), self.rng.randint(0, min(area.height(), 150))
        )
        QTest.mouseClick(
            area, LEFT, self.rng.choice([PLAIN, Qt.KeyboardModifier.ControlModifier]), spot
        )

    def drag(self, plot):
        if plot.marks.cursor is not None and self.rng.random() < 0.6:
            self.user.drag(plot, self.rng.uniform(*plot.box.viewRange()[0]))
        else:
            QTest.keyClick(plot, getattr(Qt.Key, f"Key_{self.rng.choice(KEYS)}"))

    def check(self):
        store = self.user.store
        if not store.analysis.entries or store.tab != "threshold":
            return
        entry = store.entry
        rows, point = entry.predictions, store.analysis.point(entry)
        if point.shortfall or rows.rows.weights is not None:
            return
        band = review.known_band(store.analysis, entry)
        sign = -1 if rows.score.low else 1

        def flagged(line):
            found = np.isfinite(rows.scores) | (rows.source.detection is None)
            return found & (line is not None) & (sign * rows.scores >= sign * (line or 0))

        inner = flagged(point.threshold)
        outer = flagged(band.outer.threshold) if band else inner
        counted = [(inner & rows.labels), (inner & ~rows.labels), (~outer & rows.labels)]
        shown = {cell.key: cell.count for cell in self.user.tab.matrix.matrix.cells}
        assert [shown[key] for key in ("tp", "fp", "fn")] == [f"{c.sum():,}" for c in counted], (
            self.trail[-12:]
        )

    def leave(self):
        self.user.wait()
        while over := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            over.reject() if isinstance(over, QDialog) else over.close()
            self.user.wait()


@pytest.mark.parametrize("seed", range(VISITS))
def test_random_actions_on_every_control_keep_the_figures_right(user, seed, monkeypatch):
    monkeypatch.setattr(resampling, "MOST_RESAMPLES", 4)
    visitor = Visitor(user, seed)
    monkeypatch.setattr(choosers, "_existing", visitor.some_file)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    faults = []
    user.store.told.connect(lambda told: faults.extend(getattr(told.action, "args", ())))
    for _ in range(VISIT):
        visitor.act()
        assert not [f for f in faults if "Traceback" in str(f)], visitor.trail[-12:]
        visitor.check()
    visitor.leave()
    if user.store.analysis.entries:
        last = api.Analysis(user.store.analysis)
        prgui.report(last, user.folder / "last.prgui")
        assert differences(prgui.load(user.folder / "last.prgui").to_dict(), last.to_dict()) == []
    if user.store.analysis.shown():
        report = user.folder / f"last{[*FORMATS][seed % len(FORMATS)]}"
        prgui.report(last, report)
        assert report.stat().st_size > 100
