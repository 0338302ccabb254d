"""The Rows tab: which rows to list, and writing them to a file."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QSplitter

from prgui import export
from prgui.content import classes
from prgui.content.language import N_, _
from prgui.content.messages import Audience, say
from prgui.content.names import shortened
from prgui.content.tables.listing import Listing, OtherColumns
from prgui.content.tables.panel import CELL_TITLES
from prgui.core.arrays import Bools
from prgui.core.curves.counts import CELLS
from prgui.core.data.conditions import Condition
from prgui.core.data.pairing import pairing
from prgui.core.data.predictions import Predictions
from prgui.core.data.source import Source
from prgui.core.decisions.pictured import picture_names
from prgui.core.decisions.selection import REVIEWED, Decisions, Selection
from prgui.core.duels import decisions
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.multiclass import Confusion
from prgui.core.progress import Progress
from prgui.core.review import known_band
from prgui.gui.files import choosers
from prgui.gui.files.typed_values import ValuesField
from prgui.gui.plots.threshold_bar import ThresholdBar
from prgui.gui.rows.preview import RowPreview
from prgui.gui.rows.summary import summary
from prgui.gui.rows.table import RowsView
from prgui.gui.state import queries
from prgui.gui.state.store import MISTAKES, Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.room import flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, literal

CHOICES: dict[tuple[str, ...], str] = {
    MISTAKES: N_("Mistakes"),
    **{(cell,): CELL_TITLES[cell] for cell in CELLS},
    REVIEWED: N_("To review"),
    ("rp",): N_("Positives to review"),
    ("rn",): N_("Negatives to review"),
    CELLS: N_("All"),
}
FILTER_HINT = N_("Filter, such as country=US; amount>=20")
FILTER_OF_BOXES = N_(
    "Filter by picture or score, such as score>=0.5, or by size after slicing by it."
)


def _other_columns(source: Source, progress: Progress) -> OtherColumns:
    from prgui.loading.extras import read_extras

    return read_extras(source, progress)


@frozen(eq=False)
class _Wanted:
    """The rows that meet the filter, or why that cannot be told."""

    rows: Bools | None = None
    fault: str = ""


_EVERY_ROW = _Wanted()


def _wanted(predictions: Predictions, where: tuple[Condition, ...], progress: Progress) -> _Wanted:
    from prgui.loading.matching import matching

    try:
        return _Wanted(matching(predictions, where, progress))
    except Refusal as refusal:
        if refusal.message.code == "boxes_are_no_table":
            return _Wanted(fault=_(FILTER_OF_BOXES))
        return _Wanted(fault=say(refusal, Audience.WINDOW))


def _listing(
    selection: Selection,
    wanted: _Wanted,
    others: OtherColumns | None,
    sorting: tuple[int, bool],
    confusion: Confusion | None,
    confused: tuple[int, int] | None,
    progress: Progress,
) -> Listing:
    among = wanted.rows
    if confusion and confused:
        among = confusion.rows_in(*confused) & (True if among is None else among)
    listing = Listing(selection.decisions, selection.rows(among), others, confusion)
    progress(Message("sorting"), 0.5)
    return listing.sorted_by(*sorting) if sorting[0] >= 0 else listing


class RowsTab(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.choices = {
            cells: button(_(title), self._choose, "flat") for cells, title in CHOICES.items()
        }
        for toggle in self.choices.values():
            toggle.setCheckable(True)
        self.confused = button("", self._forget_cell, hint=_("List the other rows too."))
        self.confused.hide()
        self.export = button(_("Export rows…"), self._export)
        self.summary, self.why = ElidedLabel(), PlainLabel(role="quiet", wrap=True)
        self.filter = ValuesField(_("Filter the rows"), _(FILTER_HINT))
        self.filter.setClearButtonEnabled(True)
        self.filter.entered.connect(self._filter)
        self._where: tuple[Condition, ...] = ()
        self._typing_fault = ""
        self.table = RowsView(store)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._refresh)
        store.swapped.connect(self.table.forget)
        self.preview, self.bar = RowPreview(store), ThresholdBar(store)
        self.table.picked.connect(self._show_picture)
        sides = QSplitter(childrenCollapsible=False, handleWidth=10)
        sides.addWidget(self.table)
        sides.addWidget(self.preview)
        sides.setSizes([480, 520])
        buttons = row(self.preview.choose, self.export)
        top = flow(*self.choices.values(), self.confused, STRETCH, buttons, spacing=2)
        self.setLayout(
            column(
                frame(
                    column(
                        top, self.filter, self.summary, self.why, (sides, 1), self.bar, margin=10
                    ),
                    "card",
                )
            )
        )
        self.setFocusProxy(self.table)

    def rebuild(self) -> None:
        boxes = self.store.entry.predictions.rows.boxes
        self.filter.setPlaceholderText(_(FILTER_OF_BOXES if boxes else FILTER_HINT))

    def follow(self) -> None:
        store, analysis, entry = self.store, self.store.analysis, self.store.entry
        rivals = (
            e
            for e in (*analysis.entries, *decisions(analysis))
            if e.id == store.rival and pairing(e.predictions, entry.predictions)
        )
        rival = next(rivals, None)
        # Who is right where two disagree is a matter of one line each.
        band = None if rival else known_band(analysis, entry)
        offered = [cells for cells in CHOICES if band or cells[0] not in REVIEWED]
        if not entry.curve.has_true_negatives:
            offered.remove(("tn",))
        chosen = MISTAKES if store.cells in CHOICES.keys() - offered else store.cells
        for cells, toggle in self.choices.items():
            toggle.setVisible(cells in offered)
            toggle.setChecked(cells == chosen and rival is None)
        source = entry.predictions.source
        others = store.results.get(
            "other_columns",
            _("Reading the other columns"),
            source,
            partial(_other_columns, source),
            keep=1,
        )
        why = _("Only the columns that the analysis keeps are shown. {reason}")
        why = why.format(reason=say(others.error, Audience.WINDOW)) if others.error else ""
        wanted, listing, pending = self._follow_filter(entry.predictions), None, False
        self.why.say((wanted and wanted.fault) or why)
        confusion = queries.confusion_of(store, entry)
        self._show_cell(confusion.value)
        decided = store.confused or not analysis.point(entry).shortfall
        if wanted and not wanted.fault and decided and not confusion.pending:
            selection = Selection(
                self._decisions(),
                chosen,
                queries.flags(store, rival) if rival else None,
            )
            inputs = (
                selection,
                wanted,
                others.value,
                self.table.sorting(),
                confusion.value,
                store.confused,
            )
            work = partial(_listing, *inputs)
            found = store.results.get("listing", _("Finding the rows"), inputs, work, keep=1)
            listing, pending = found.value, found.pending
        # While a threshold moves, the last list stays until the next is ready.
        last = self.table.rows.listing
        if not (pending and last and last.decisions.predictions is entry.predictions):
            self.table.show_listing(listing)
        self._show_picture()
        self.export.setEnabled(listing is not None)
        by_confidence = self.table.sorting()[0] < 0
        self.summary.setText(summary(analysis, entry, rival, listing, by_confidence, store.cells))

    def _decisions(self) -> Decisions:
        store = self.store
        band = None if store.rival is not None else known_band(store.analysis, store.entry)
        review = band.outer.threshold if band else None
        return replace(queries.flags(store, store.entry), review=review)

    def _show_picture(self) -> None:
        self.bar.setVisible(picture_names(self.store.entry.predictions.rows) is not None)
        self.preview.follow(self._decisions(), self.table.row)
        if self.preview.isVisible() and self.table.row is None:
            self.table.selectRow(0)

    def _show_cell(self, confusion: Confusion | None) -> None:
        cell = self.store.confused
        self.confused.setVisible(bool(confusion and cell))
        if confusion and cell:
            self.confused.setText(literal(f"{shortened(classes.cell_title(confusion, *cell))}  ×"))

    def _forget_cell(self) -> None:
        self.store.show_rows(self.store.cells, where=self.store.where)

    def _follow_filter(self, predictions: Predictions) -> _Wanted | None:
        """None while the rows are being found."""
        where = self.store.where
        if where != self._where:
            self._where, self._typing_fault = where, ""
            self.filter.show_values([str(condition) for condition in where])
        if self._typing_fault or not where:
            return _Wanted(fault=self._typing_fault) if self._typing_fault else _EVERY_ROW
        work = partial(_wanted, predictions, where)
        key = predictions, where
        return self.store.results.get("filter", _("Finding the rows"), key, work, keep=1).value

    def _filter(self, texts: tuple[str, ...]) -> None:
        try:
            self._where, self._typing_fault = tuple(map(Condition.parse, texts)), ""
        except Refusal as refusal:
            self._typing_fault = say(refusal, Audience.WINDOW)
        self.store.show_rows(
            self.store.cells,
            rival=self.store.rival,
            where=self._where,
            confused=self.store.confused,
        )

    def release(self) -> None:
        self.table.show_listing(None)
        self.preview.release()

    def _choose(self) -> None:
        self.table.show_listing(None)
        self.store.show_rows(
            next(cells for cells, toggle in self.choices.items() if toggle is self.sender()),
            where=self.store.where,
            confused=self.store.confused,
        )

    def _export(self) -> None:
        listing = self.table.rows.listing
        if listing and (path := choosers.file_to_write(self, "rows", {".csv": "CSV"})):
            work = partial(export.write_sheet, self.store.analysis, listing.sheet(), path)
            self.store.write(
                _("Writing the rows"), path, work, partial(choosers.announce, self.store, path)
            )
