"""A plot's context menu. What it saves or copies is painted as in the reports."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from prgui import export
from prgui.content.language import N_, _
from prgui.export import pictures
from prgui.gui.files import choosers
from prgui.gui.plots.plot import Plot
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store

KINDS = {
    ".png": N_("PNG picture"),
    ".tiff": N_("TIFF picture"),
    ".svg": N_("SVG picture"),
    ".pdf": N_("PDF"),
}


class FigureMenu(QMenu):
    def __init__(self, plot: Plot, store: Store) -> None:
        super().__init__(plot)
        self._plot, self._store = plot, store
        self.addAction(_("Copy picture"), self.copy)
        self.addAction(_("Save picture as…"), self.save)
        self.addSeparator()
        self.addAction(_("Reset zoom"), plot.reset_zoom)
        store.swapped.connect(plot.reset_zoom)
        plot.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        plot.customContextMenuRequested.connect(self._open)

    def _open(self, position: QPoint) -> None:
        self.popup(self._plot.mapToGlobal(position))

    def copy(self) -> None:
        if figure := self._plot.snapshot():
            work = partial(pictures.render, figure, "png", export.Style(), [])
            self._store.run(_("Drawing"), lambda progress: work(), self._put_on_clipboard)

    def _put_on_clipboard(self, png: bytes) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(png))
        self._store.told.emit(Announcement(_("The picture is on the clipboard."), "done"))

    def save(self) -> None:
        figure = self._plot.snapshot()
        kinds = {suffix: _(title) for suffix, title in KINDS.items()}
        if figure and (path := choosers.file_to_write(self._plot, figure.title.lower(), kinds)):
            work = partial(export.write_figure, self._store.analysis, figure, path, export.Style())
            self._store.write(
                _("Drawing"),
                path,
                lambda progress: work(),
                partial(choosers.announce, self._store, path),
            )
