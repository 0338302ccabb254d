"""The picture as it will be written, painted on a worker by the code that writes it."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

from prgui.content.language import _, in_language, sentences
from prgui.content.messages import Audience, say
from prgui.core.analysis import Analysis
from prgui.core.errors import InputError
from prgui.export import Style, pictures
from prgui.gui.state.jobs import Jobs, Outcome
from prgui.gui.widgets import room

LARGEST = QSize(560, 480)
REST_OF_DIALOG = QSize(534, 82)
PAUSE_MS = 150


class PicturePreview(QLabel):
    """One picture is painted at a time, and only the latest that was asked for is shown.

    `remarked` gives what the user should know about it, which may be nothing.
    """

    remarked = Signal(str)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(_("Preview"))
        self.setFixedSize(LARGEST.boundedTo(room.on_screen(self) - REST_OF_DIALOG))
        self._jobs, self._painting = jobs, False
        self._wanted: tuple[Analysis, Style] | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._start)

    def ask(self, analysis: Analysis, style: Style) -> None:
        """The old picture is dimmed until the new one is there."""
        self._wanted = analysis, style
        self.setEnabled(False)
        if self.pixmap().isNull():
            self.setText(_("Drawing…"))
        self._pause.start()

    def drop(self) -> None:
        """Show nothing, and take no notice of what is being painted."""
        self._wanted = None
        self.clear()

    def _start(self) -> None:
        if (wanted := self._wanted) and not self._painting:
            self._painting, pixels = True, self.size() * self.devicePixelRatioF()
            work = partial(pictures.preview, *wanted, (pixels.width(), pixels.height()))
            paint = in_language(wanted[1].language)(work)
            self._jobs.start(_("Drawing"), lambda progress: paint(), partial(self._show, wanted))

    def _show(self, painted: object, outcome: Outcome[tuple[bytes, list[str]]]) -> None:
        self._painting = False
        if painted is not self._wanted:
            self._start()
        elif outcome.value:
            png, cautions = outcome.value
            picture = QPixmap()
            picture.loadFromData(png)
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            self.setPixmap(picture)
            self.setEnabled(True)
            self.remarked.emit(sentences(*cautions))
        elif isinstance(outcome.error, InputError):
            self.clear()
            self.remarked.emit(say(outcome.error, Audience.WINDOW))
        elif outcome.error:
            raise outcome.error
