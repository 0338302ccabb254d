"""The links under the curve that choose the second plot, and the menu of all that is rarer."""

from functools import partial

from PySide6.QtWidgets import QMenu

from prgui.content.figures.views import STRIP
from prgui.content.language import _
from prgui.gui.state.store import Store
from prgui.gui.threshold.study_dialogs import PartialAreaDialog, PositivesDialog
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import row
from prgui.gui.widgets.store_view import StoreView


class ViewLinks(StoreView):
    """A view is among the `links`, or else among the `folded` entries of the `more` menu."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.more = button("", role="flat")
        menu = QMenu(self.more)
        self.more.setMenu(menu)
        self.more.setCheckable(True)
        self.links = {
            key: button(_(view.title), role="flat")
            for key, view in STRIP.items()
            if not view.folded
        }
        self.folded = {key: menu.addAction(_(v.title)) for key, v in STRIP.items() if v.folded}
        for key, link in self.links.items():
            link.setCheckable(True)
            link.clicked.connect(partial(_toggle, store, key))
        for key, action in self.folded.items():
            action.setCheckable(True)
            action.triggered.connect(partial(_toggle, store, key))
        menu.addSeparator()
        self.partial_area = menu.addAction(_("Partial ROC area…"), self._ask_for_partial_area)
        self.positives = menu.addAction(_("How many positives would I need…"), self._plan)
        self.setLayout(row(*self.links.values(), self.more, spacing=0))

    def rebuild(self) -> None:
        shown, offered = self.store.strip, self.store.offered_views
        for key, link in self.links.items():
            link.setChecked(key == shown)
            link.setVisible(key in offered)
        for key, action in self.folded.items():
            action.setChecked(key == shown)
            action.setVisible(key in offered)
        self.partial_area.setVisible(self.store.entry.curve.has_true_negatives)
        title = _(STRIP[shown].title) if shown and shown in self.folded else _("More")
        self.more.setText(f"{title} ▾")
        self.more.setChecked(shown in self.folded)

    def _ask_for_partial_area(self) -> None:
        PartialAreaDialog(self.window(), self.store).open()

    def _plan(self) -> None:
        point = self.store.analysis.point(self.store.entry)
        PositivesDialog(self.window(), point).open()


def _toggle(store: Store, key: str, checked: bool = False) -> None:
    store.show_strip(None if key == store.strip else key)
