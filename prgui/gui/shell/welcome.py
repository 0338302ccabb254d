"""What the window shows while nothing is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from prgui.bundled import SAMPLES, Sample, resource
from prgui.content.glossary import SAMPLE_TERMS
from prgui.content.language import _
from prgui.gui.files.opener import Opener
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column, row
from prgui.gui.widgets.room import Scroller
from prgui.gui.widgets.text import PlainLabel

SHORT = 520
"""Below this height the logo makes way for the samples and the lesson."""


class Welcome(QWidget):
    def __init__(self, opener: Opener, start_lesson: Callable[[], None]) -> None:
        super().__init__()
        self._logo = logo = PlainLabel()
        logo.setPixmap(QIcon(str(resource("window/icon.svg"))).pixmap(64, 64))
        title = PlainLabel(_("Choose a classifier and its threshold"), scale=1.9, bold=True)
        lead = PlainLabel(
            _("Open a file of true labels and model scores, or drop it here."), scale=1.15
        )
        kinds = PlainLabel(
            _(
                "CSV, Excel, Parquet, JSON or numpy, or detections with their truth. Several "
                "files open side by side."
            ),
            "quiet",
        )
        heading = PlainLabel(_("Or try a sample"), "quiet")
        for label in (logo, title, lead, kinds, heading):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading.setContentsMargins(0, 26, 0, 0)
        self.samples = [_card(sample, opener) for sample in SAMPLES]
        lines = (self.samples[start : start + 3] for start in range(0, len(SAMPLES), 3))
        grid = column(*(row(STRETCH, *cards, STRETCH, spacing=12) for cards in lines), spacing=12)
        open_files = button(_("Open files…"), opener.choose, "primary")
        actions = row(STRETCH, open_files, button(_("Paste a table"), opener.paste), STRETCH)
        lesson = button(
            _("New to precision and recall? Take the short lesson"), start_lesson, "flat"
        )
        middle = column(
            STRETCH, logo, title, lead, kinds, actions, heading, grid,
            row(STRETCH, lesson, STRETCH), STRETCH, spacing=12,
        )  # fmt: skip
        self.setLayout(row(Scroller(row(STRETCH, middle, STRETCH))))
        self.setFocusProxy(open_files)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._logo.setVisible(self.height() >= SHORT)


def _card(sample: Sample, opener: Opener) -> QPushButton:
    card = button("", partial(opener.open_sample, sample))
    term = SAMPLE_TERMS[sample.file]
    title, summary = _(term.title), _(term.summary)
    card.setAccessibleName(_("{title}: {summary}").format(title=title, summary=summary))
    layout = column(
        PlainLabel(title, bold=True),
        PlainLabel(summary, "quiet"),
        margin=14,
        spacing=3,
    )
    card.setLayout(layout)
    card.setMinimumSize(max(layout.sizeHint().width(), 270), layout.sizeHint().height())
    return card
