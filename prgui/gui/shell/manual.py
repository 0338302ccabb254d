"""The manual that ships with prgui, in a window of its own."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from prgui.bundled import shipped
from prgui.content.language import _, language
from prgui.gui.shell.markdown import as_html
from prgui.gui.widgets import theme
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column, row
from prgui.gui.widgets.room import fit

Resource = QTextDocument.ResourceType
MARGIN = 20


def show_manual(parent: QWidget) -> None:
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show()
    manual.activateWindow()
    manual.pages.turn_to_start()


class ManualPages(QTextBrowser):
    """Follows links among the shipped files, and hands any other to the web browser."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(_("Manual"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.font(1.1))
        self.document().setDocumentMargin(MARGIN)
        self.anchorClicked.connect(self._follow)

    def turn_to_start(self) -> None:
        own = shipped(f"README.{language()}.md")
        start = own if own.exists() else shipped("README.md")
        self.setSource(QUrl.fromLocalFile(start), Resource.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> str | QImage:
        path = Path(self.source().resolved(name).toLocalFile())
        if kind == Resource.ImageResource.value:
            return self._picture(path)
        return as_html(path, self.font(), self.palette())

    def _picture(self, path: Path) -> QImage:
        """Scaled here, since Qt would do it without smoothing."""
        picture, ratio = QImage(path), self.devicePixelRatio()
        if picture.isNull():  # While a page turns, Qt asks again for those of the one before.
            return picture
        width = min(picture.width(), self.width() - 3 * MARGIN)
        smoothly = Qt.TransformationMode.SmoothTransformation
        picture = picture.scaledToWidth(round(width * ratio), smoothly)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _follow(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if target.isLocalFile():
            self.setSource(target, Resource.HtmlResource)
        else:
            QDesktopServices.openUrl(target)


class Manual(QDialog):
    """It is not modal: one reads it beside the work."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Manual"))
        self.pages = ManualPages()
        self.back = button(_("Back"), self.pages.backward)
        self.back.setShortcut(QKeySequence.StandardKey.Back)
        self.back.setEnabled(False)
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        start = button(_("First page"), self.pages.turn_to_start)
        buttons = row(self.back, start, STRETCH, button(_("Close"), self.accept))
        self.setLayout(column((self.pages, 1), buttons, margin=10))
        fit(self, 900, 720)
        self.finished.connect(self.deleteLater)
