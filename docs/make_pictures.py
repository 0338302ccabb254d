"""Remake every picture of the manual from the real window. Needs a display: `make pictures`."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, QPointF, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

import prgui
from prgui.api import unwrap
from prgui.bundled import DEMO
from prgui.content.palette import LIGHT
from prgui.core import edits
from prgui.core.curves.counts import Assumptions
from prgui.core.decisions.goal import Goal
from prgui.gui import app
from prgui.gui.compare.tab import CompareTab
from prgui.gui.shell.window import Window
from prgui.gui.threshold.tab import ThresholdTab

PICTURES = Path(__file__).parent / "pictures"
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
POINTER = ((0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12))
MARKERS = """patient_id,age,diagnosis,old_marker,new_marker
P01,61,cancer,88,140\nP02,47,benign,41,38\nP03,70,cancer,35,212\nP04,55,benign,19,52
P05,64,benign,62,47\nP06,58,cancer,240,96\nP07,49,benign,12,33\nP08,73,cancer,57,75
"""


def payments(path: Path, rows: int = 20_000) -> prgui.Analysis:
    """Simulated, with a model that does worse in one country."""
    rng = np.random.default_rng(0)
    fraud, country = rng.random(rows) < 0.03, rng.choice(["DE", "FR", "UK", "US"], rows)
    logit = rng.normal(-4.5, 1.3, rows) + fraud * np.where(country == "US", 2, 3.5)
    amount = rng.lognormal(3.6 + fraud, 1).round(2)
    columns = {"fraud": fraud.astype(int), "score": 1 / (1 + np.exp(-logit)), "amount": amount}
    pd.DataFrame(columns | {"country": country}).to_csv(path, index=False)
    return prgui.load(path, amount="amount", group="country", pick="loss=8")


def settle(window: Window) -> None:
    QTest.qWait(50)
    while window.store.jobs.running:
        time.sleep(0.05)  # `qWait` would hold the GIL, and starve the worker.
        QTest.qWait(1)
    QTest.qWait(20)


def grab(widget: QWidget) -> Image.Image:
    shot = widget.grab().toImage()
    return Image.frombytes("RGB", shot.size().toTuple(), bytes(shot.constBits()), "raw", "BGRX")


def save(window: Window, name: str, widget: QWidget | None = None) -> None:
    settle(window)
    grab(widget or window).save(PICTURES / f"{name}.png", optimize=True)


def record_drag(window: Window) -> None:
    page = window.workspace.pages["threshold"]
    assert isinstance(page, ThresholdTab)
    plot, frames = page.plot, []
    canvas = plot.canvas.viewport()

    def at(recall: float) -> QPoint:
        return QPoint(plot.canvas.mapFromScene(plot.box.mapViewToScene(QPointF(recall, 0.25))))

    assert plot.marks.cursor is not None
    start = round(plot.marks.cursor * 100)
    QTest.mouseMove(canvas, at(plot.marks.cursor))
    QTest.mousePress(canvas, LEFT, PLAIN, at(plot.marks.cursor))
    for recall in (*range(start, 96, 2), *range(96, 24, -3), *range(24, start, 3)):
        QTest.mouseMove(canvas, at(recall / 100))
        settle(window)
        frame, tip = grab(window), canvas.mapTo(window, at(recall / 100))
        arrow = [(tip.x() + x, tip.y() + y) for x, y in POINTER]
        ImageDraw.Draw(frame).polygon(arrow, "black", "white")
        frames.append(frame)
    QTest.mouseRelease(canvas, LEFT, PLAIN, at(start / 100))
    # The fringes of the text would crowd the models' own colours out of the palette.
    colours = frames[0].quantize(240)
    own = bytes.fromhex("".join((*LIGHT.models, LIGHT.paper, LIGHT.backdrop)).replace("#", ""))
    colours.putpalette([*own, *(colours.getpalette() or [])[:720]])
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(PICTURES / "drag.gif", save_all=True, append_images=rest, duration=90, loop=0)
    window.store.undo()


def main(scratch: Path) -> None:
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(scratch))
    PICTURES.mkdir(exist_ok=True)
    app.application()
    window = Window("en")
    app.Safeguards.cover(window)
    window.resize(1280, 720)
    window.show()
    store = window.store
    window.opener.open_sample(DEMO)
    save(window, "threshold")
    window.language.choose("zh")
    save(window, "threshold-zh")
    window.language.choose("en")
    settle(window)
    record_drag(window)
    store.look(tab="compare")
    settle(window)
    page = window.workspace.pages["compare"]
    assert isinstance(page, CompareTab)
    page.ranking.select([entry.id for entry in store.analysis.shown()[:2]])
    save(window, "compare")
    window.set_theme("dark")
    store.do("", edits.set_goal, Goal.parse("recall=0.9", 0.95))
    store.do("", edits.assume, Assumptions(0.01))
    store.show_strip("scores")
    save(window, "goal")
    window.set_theme("light")
    (scratch / "markers.csv").write_text(MARKERS, "utf-8")
    window.opener.open([str(scratch / "markers.csv")])
    settle(window)
    assert window.opener.dialog
    window.opener.dialog.resize(920, 480)
    save(window, "import", window.opener.dialog)
    window.opener.dialog.reject()
    store.start(unwrap(payments(scratch / "payments.csv")))
    store.show_strip("cost")
    save(window, "money")
    store.start(store.analysis)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
