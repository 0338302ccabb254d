"""The About box, and the list of keys."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

from prgui.bundled import resource
from prgui.content.language import N_, _
from prgui.version import __version__

KEYS = (
    (N_("Drag or click"), N_("Move the threshold")),
    (N_("← →"), N_("The next distinct score; with Shift, ten")),
    (N_("Page Up, Page Down"), N_("A long step")),
    (N_("Home, End"), N_("The ends of the curve")),
    (N_("Space"), N_("With a review band, take the other line")),
    (N_("Scroll, + −"), N_("Zoom; a drag beside the line then pans")),
    (N_("0"), N_("Reset the zoom")),
    (N_("Right click"), N_("Copy or save a plot; copy a table")),
    (N_("Esc"), N_("Cancel the work under way")),
)


def _show(parent: QWidget, title: str, html: str) -> None:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, title, html, QMessageBox.StandardButton.Close, parent
    )
    box.setIconPixmap(QIcon(str(resource("window/icon.svg"))).pixmap(56, 56))
    box.finished.connect(box.deleteLater)
    box.open()


def show_about(parent: QWidget) -> None:
    purpose = _("Choose a classifier and its threshold, and defend the choice.")
    credit = _(
        "MIT licence. Built on numpy, pandas, Qt for Python (LGPL), pyqtgraph, matplotlib and "
        "typst. The real samples use the labels of Fashion-MNIST, © 2017 Zalando SE."
    )
    _show(parent, _("About prgui"), f"<h3>prgui {__version__}</h3><p>{purpose}</p><p>{credit}</p>")


def show_keys(parent: QWidget) -> None:
    rows = "".join(
        f"<tr><td><b>{_(keys)}</b> &nbsp;</td><td>{_(does)}</td></tr>" for keys, does in KEYS
    )
    table = f'<table cellspacing="5" style="white-space: nowrap">{rows}</table>'
    heading = _("In a plot")
    note = _("The menus show the other shortcuts.")
    _show(parent, _("Keys and mouse"), f"<h3>{heading}</h3>{table}<p>{note}</p>")
