"""A short lesson. Each step sets up the live window on a sample; the user's own work waits."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from prgui.bundled import DEMO, RARE, TEACHING, Sample
from prgui.content.language import N_, _
from prgui.core import edits
from prgui.core.analysis import Analysis
from prgui.core.decisions.goal import Goal
from prgui.core.frozen import frozen
from prgui.gui.files.opener import whole
from prgui.gui.state.history import History
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import column, row
from prgui.gui.widgets.text import PlainLabel


@frozen()
class LessonStep:
    title: str
    text: str
    sample: Sample
    pick: str = "f1"
    threshold: float | None = None
    strip: str | None = None


STEPS = (
    LessonStep(
        N_("The matrix"),
        N_(
            "The model gives each row a score, and rows at or above the threshold are flagged. The "
            "matrix on the right counts the four outcomes. At 0.5 it catches 496 positives and "
            "misses 12, at the price of 1,072 false alarms. Drag a line, and watch the counts "
            "move."
        ),
        TEACHING, threshold=0.5, strip="scores",
    ),
    LessonStep(
        N_("Precision against recall"),
        N_(
            "Recall is the share of positives that you catch. Precision is the share of your flags "
            "that are right. A stricter threshold raises precision and lowers recall, as the lower "
            "plot shows. Drag its line: you cannot have all of both."
        ),
        TEACHING, threshold=0.8, strip="threshold",
    ),
    LessonStep(
        N_("How the curve is built"),
        N_(
            "Only the two highest scores are flagged here. Hold the right arrow key to flag one "
            "more row at a time. Each positive moves the dot right and up; each negative moves it "
            "straight down. The curve joins the places where it lands after a positive."
        ),
        RARE, "top=2",
    ),
    LessonStep(
        N_("AP is an area"),
        N_(
            "Average precision (AP) is the shaded area under the curve: 0.893 here. It judges the "
            "model at all thresholds at once, so dragging does not change it. A perfect model "
            "scores 1. Guessing scores the share of positives, which is the dashed line marked "
            "chance."
        ),
        TEACHING,
    ),
    LessonStep(
        N_("The accuracy trap"),
        N_(
            "Only 10 of these 10,000 rows are positive. This threshold flags nothing and catches "
            "nothing, yet its accuracy is 0.999. Drag the line to the right: the model starts to "
            "catch positives, and accuracy falls. With rare positives, accuracy rewards doing "
            "nothing."
        ),
        RARE, threshold=1.0,
    ),
    LessonStep(
        N_("PR against ROC"),
        N_(
            "Now all 10 positives are caught, with 500 false alarms. The ROC curve divides those "
            "500 by the 9,990 negatives: a mere 5%, so it looks superb. Precision sets them "
            "against the 10 catches: only 2% of the flags are right. Whoever reviews the flags "
            "lives with precision."
        ),
        RARE, "recall=1", strip="roc",
    ),
    LessonStep(
        N_("Choosing a threshold"),
        N_(
            "Start from what you need, under Goal. Here it is to catch 90% of the shirts. A "
            "threshold tuned on one sample misses that on new data about half of the time: tick "
            "Guarantee to make it hold. Then open Compare, to see which model does it most "
            "precisely."
        ),
        DEMO, "recall=0.9",
    ),
)  # fmt: skip


class Lesson(QFrame):
    stepped = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self.place = store, 0
        self._set_aside: tuple[History, str | None] | None = None
        self.setProperty("role", "done")
        self._title, self._text = PlainLabel(bold=True), PlainLabel(wrap=True)
        self.back, self.next = (
            button("", self._go_back),
            button("", self._go_on, "primary"),
        )
        self._end = button("", self.end, "flat")
        words = column(self._title, self._text, spacing=2)
        self.setLayout(
            row(
                (words, 1),
                self.back,
                self.next,
                self._end,
                margin=9,
            )
        )
        self.hide()

    def begin(self) -> None:
        self._go_to(0)

    def end(self) -> None:
        """Bring back what the user had open."""
        self.hide()
        if self._set_aside:
            (history, strip), self._set_aside = self._set_aside, None
            self._store.swap(history)
            self._store.show_strip(strip)
            self.stepped.emit()

    def _go_back(self) -> None:
        self._go_to(self.place - 1)

    def _go_on(self) -> None:
        if self.place + 1 < len(STEPS):
            self._go_to(self.place + 1)
        else:
            self.end()

    def reword(self) -> None:
        place, step = self.place, STEPS[self.place]
        own = bool((self._set_aside[0] if self._set_aside else self._store.history).present.entries)
        heading = _("{place} of {total}: {title}")
        self._title.setText(heading.format(place=place + 1, total=len(STEPS), title=_(step.title)))
        self._end.setText(_("Back to my work") if own else _("End the lesson"))
        self._text.setText(_(step.text))
        self.back.setText(_("Back"))
        self.back.setEnabled(place > 0)
        self.next.setText(_("Next") if place + 1 < len(STEPS) else _("Finish"))

    def _go_to(self, place: int) -> None:
        self.place, step = place, STEPS[place]
        self.reword()
        self.show()
        self._store.run(_("Opening"), partial(whole, step.sample.path), partial(self._set_up, step))

    def _set_up(self, step: LessonStep, analysis: Analysis) -> None:
        if self.isHidden() or step is not STEPS[self.place]:
            return
        first = analysis.shown()[0].id
        analysis = edits.pin(edits.set_goal(analysis, Goal.parse(step.pick)), first, None)
        analysis = edits.set_threshold(analysis, first, step.threshold)
        before = self._store.swap(History(analysis, analysis))
        self._set_aside = self._set_aside or (before, self._store.strip)
        self._store.show_strip(step.strip)
        self.stepped.emit()
