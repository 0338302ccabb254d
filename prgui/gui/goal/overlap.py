"""The overlap that a detection needs, to have found an object."""

from dataclasses import replace

from prgui.content.language import N_, _
from prgui.content.numbers import exact
from prgui.core.errors import InputError
from prgui.gui.state import commands
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField
from prgui.gui.widgets.layout import row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel, tip


class OverlapField(StoreView):
    """It sets that of every open detector, so that they can be compared."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.field = NumberField(_("The overlap"), 4)
        self.setLayout(row(PlainLabel(_("Overlap (IoU) ≥")), self.field, spacing=6))
        self.setToolTip(
            tip(
                _(
                    "A detection finds an object if the area that they share is at least this "
                    "part of the area that they cover."
                )
            )
        )
        self.field.entered.connect(self._enter)
        self.field.refused.connect(store.fail)

    def rebuild(self) -> None:
        detection = self.store.entry.predictions.source.detection
        self.field.show_number(detection.iou if detection else None)

    def _enter(self, iou: float | None) -> None:
        # Until the boxes have been matched again, the old overlap is the one that holds.
        self.rebuild()
        sources = self.store.analysis.sources()
        stale = {s.spelt_out() for s in sources if s.detection and s.detection.iou != iou}
        if iou is not None and not 0 < iou <= 1:
            self.store.fail(
                InputError(_("The overlap must be above 0 and at most 1, such as 0.5."))
            )
        elif iou is not None and stale:
            commands.amend(
                self.store,
                N_("Change the overlap"),
                lambda options: replace(options, iou=exact(iou)) if options in stale else options,
            )
