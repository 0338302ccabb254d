"""Drives the real window with mouse and key events, and reads what is on it."""

import time

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from prgui.gui.shell.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
Answer = QMessageBox.StandardButton


class Driver:
    def __init__(self, folder):
        self.folder, self.answer, self.questions, self.written = folder, Answer.Discard, 0, None
        self.start()

    def start(self):
        self.window = Window()
        self.store = self.window.store
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)

    def quit(self):
        self.answer = Answer.Discard
        self.window.close()
        while self.store.jobs.writing:
            self.wait()
            self.window.close()
        self.pump()
        assert not self.window.isVisible()
        self.window.deleteLater()
        self.pump()

    def choose_file(self, parent, name, kinds):
        self.written = self.folder / f"{name}{next(iter(kinds))}"
        return self.written

    def answer_question(self, parent, *about):
        self.questions += 1
        return self.answer

    def pump(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self):
        deadline = time.monotonic() + 60
        self.pump()
        while self.store.jobs.running:
            assert time.monotonic() < deadline, "the work never ended"
            time.sleep(0.001)
            self.pump()
        self.pump()

    @property
    def space(self):
        return self.window.workspace

    @property
    def tab(self):
        return self.window.workspace.pages["threshold"]

    def open(self, *paths):
        self.window.opener.open([str(path) for path in paths])
        self.wait()

    def menu(self, key):
        self.window.menus.actions[key].trigger()
        self.pump()

    def click(self, widget, position=None):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, PLAIN, position or widget.rect().center())
        self.pump()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.pump()

    def choose(self, box, data):
        index = box.findData(data) if box.findData(data) >= 0 else box.findText(data)
        assert index >= 0, data
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.pump()

    def _mouse(self, send, plot, x, *button):
        (bottom, top) = plot.box.viewRange()[1]
        at = plot.canvas.mapFromScene(plot.box.mapViewToScene(QPointF(x, (bottom + top) / 2)))
        send(plot.canvas.viewport(), *button, at)
        self.pump()

    def move(self, plot, x):
        self._mouse(QTest.mouseMove, plot, x)

    def press(self, plot, x):
        self.move(plot, x)
        self._mouse(QTest.mousePress, plot, x, LEFT, PLAIN)

    def release(self, plot, x):
        self._mouse(QTest.mouseRelease, plot, x, LEFT, PLAIN)

    def drag(self, plot, x):
        self.press(plot, plot.marks.cursor)
        self.move(plot, (plot.marks.cursor + x) / 2)
        self.move(plot, x)
        self.release(plot, x)

    def matrix(self):
        """(tp, fp, fn, tn) as they are painted; None where they are unknown."""
        cells = {cell.key: cell.count.replace(",", "") for cell in self.tab.matrix.matrix.cells}
        return (
            None if cells["tp"] == "–" else tuple(float(cells[k]) for k in ("tp", "fp", "fn", "tn"))
        )

    def metric(self, key):
        return self.tab.metrics.grid.lines[key].figures[0]

    def names(self):
        models = self.space.models.tree
        return [models.topLevelItem(place).text(0) for place in range(models.topLevelItemCount())]

    def column(self, view, title):
        model = view.model()
        titles = [
            model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())
        ]
        place = [text.rstrip(" ▴▾") for text in titles].index(title)
        return [model.index(line, place).data() for line in range(model.rowCount())]

    def rename(self, name):
        # Without `menu`'s pause, in which a load could end and take the model away.
        self.window.menus.actions["rename"].trigger()
        self.type(self.space.models.tree.indexWidget(self.space.models.tree.currentIndex()), name)
