"""The About box, and the list of keys."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

from prgui import __version__
from prgui.bundled import resource

KEYS = {
    "Drag or click": "Move the threshold",
    "← →": "The next distinct score; with Shift, ten",
    "Page Up, Page Down": "A long step",
    "Home, End": "The ends of the curve",
    "Scroll, + −": "Zoom; a drag beside the line then pans",
    "0": "Reset the zoom",
    "Right click": "Copy or save a plot; copy a table",
    "Esc": "Cancel the work under way",
}


def _show(parent: QWidget, title: str, html: str) -> None:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, title, html, QMessageBox.StandardButton.Close, parent
    )
    box.setIconPixmap(QIcon(str(resource("window/icon.svg"))).pixmap(56, 56))
    box.finished.connect(box.deleteLater)
    box.open()


def show_about(parent: QWidget) -> None:
    _show(
        parent,
        "About prgui",
        f"<h3>prgui {__version__}</h3><p>Choose a classifier and its threshold, and defend the "
        "choice.</p><p>MIT licence. Built on numpy, pandas, Qt for Python (LGPL), pyqtgraph, "
        "matplotlib and typst. The real samples use the labels of Fashion-MNIST, "
        "© 2017 Zalando SE.</p>",
    )


def show_keys(parent: QWidget) -> None:
    rows = "".join(
        f"<tr><td><b>{keys}</b> &nbsp;</td><td>{does}</td></tr>" for keys, does in KEYS.items()
    )
    table = f'<table cellspacing="5" style="white-space: nowrap">{rows}</table>'
    _show(
        parent,
        "Keys and mouse",
        f"<h3>In a plot</h3>{table}<p>The menus show the other shortcuts. "
        "The manual is the docs folder of the source.</p>",
    )
