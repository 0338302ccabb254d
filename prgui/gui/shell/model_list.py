"""The list of models, with the size of the selected one beneath."""

from PySide6.QtCore import QAbstractItemModel, QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)  # fmt: skip

from prgui.content import numbers, wording
from prgui.content.language import _
from prgui.content.palette import model_colour
from prgui.content.quoting import quoted
from prgui.core import edits
from prgui.core.analysis import Entry
from prgui.gui.state import commands
from prgui.gui.state.store import Store
from prgui.gui.widgets import swatches, theme
from prgui.gui.widgets.copyable_table import LEFT, Index
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel, elided, tip

ENTRY, DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
Check = Qt.CheckState


class _ModelItemDelegate(QStyledItemDelegate):
    """Two lines to a model; and renaming, which goes to the store rather than to the item."""

    def __init__(self, view: QListWidget, store: Store) -> None:
        super().__init__(view)
        self._view, self._store = view, store

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * self._view.fontMetrics().height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        option, style, palette = (
            QStyleOptionViewItem(option),
            self._view.style(),
            self._store.palette,
        )
        self.initStyleOption(option, index)
        box = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, self._view)
        option.text = ""
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view)
        painter.save()
        shift = self._view.fontMetrics().height() // 2 + 1
        name = palette.ink if option.checkState == Check.Checked else palette.muted
        for text, scale, colour, down in (
            (index.data(), 1, name, -shift),
            (index.data(DETAIL), 0.9, palette.muted, shift),
        ):
            painter.setFont(theme.font(scale))
            painter.setPen(QColor(colour))
            shown = elided(painter.fontMetrics(), text, box.width() - 6)
            painter.drawText(box.translated(3, down), LEFT, shown)
        painter.restore()

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor remembers its model: a load that ends meanwhile may reorder the list."""
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._store.entry.name)
            editor.setProperty("model", self._store.entry.model)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            self._store.do(_("Rename"), edits.rename, editor.property("model"), editor.text())


class ModelList(StoreView):
    def __init__(self, store: Store, menu: QMenu) -> None:
        super().__init__(store)
        self._menu = menu
        self.list = QListWidget()
        self.list.setAccessibleName(_("Models"))
        self.list.setItemDelegate(_ModelItemDelegate(self.list, store))
        self.list.setIconSize(QSize(14, 14))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.facts = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self.facts.setContentsMargins(8, 0, 0, 4)
        heading = PlainLabel(_("Models, by average precision"), "quiet", 0.9)
        heading.setContentsMargins(8, 8, 0, 0)
        self.setLayout(column(heading, (self.list, 1), self.facts))
        self.setMinimumWidth(150)
        self.list.currentItemChanged.connect(self._select)
        self.list.itemChanged.connect(self._toggle)
        self.list.customContextMenuRequested.connect(self._open_menu)

    def rebuild(self) -> None:
        analysis, selected = self.store.analysis, self.store.entry
        entries = [entry for standing in analysis.ranking(True) for entry in standing.entries]
        # Items are reused, since this may run inside one of their own signals.
        with QSignalBlocker(self.list):
            while self.list.count() > len(entries):
                self.list.takeItem(self.list.count() - 1)
            for place, entry in enumerate(entries):
                self._describe(self.list.item(place) or QListWidgetItem(self.list), entry)
            self.list.setCurrentRow(entries.index(selected))
        size = wording.size(selected, "\n")
        positive = _("Positive: {label}").format(label=quoted(selected.predictions.positive))
        self.facts.setText(f"{size}\n{positive}")

    def rename(self) -> None:
        self.list.editItem(self.list.currentItem())

    def _describe(self, item: QListWidgetItem, entry: Entry) -> None:
        analysis = self.store.analysis
        detail = _("AP{mark} {ap}") if entry.visible else _("AP{mark} {ap}, hidden")
        mark, ap = wording.mark(analysis.assumptions), numbers.decimal(analysis.ap(entry))
        hint = _("Untick to hide it from Compare and from reports.")
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setText(entry.title.replace("\n", " "))
        item.setData(ENTRY, entry.id)
        item.setData(DETAIL, detail.format(mark=mark, ap=ap))
        item.setToolTip(tip(f"{entry.title}\n{hint}"))
        item.setIcon(swatches.icon(model_colour(entry.colour), self.store.palette))
        item.setCheckState(Check.Checked if entry.visible else Check.Unchecked)

    def _select(self, item: QListWidgetItem | None) -> None:
        if item:
            self.store.look(item.data(ENTRY))

    def _toggle(self, item: QListWidgetItem) -> None:
        commands.toggle_visible(self.store, self.store.analysis.entry(item.data(ENTRY)))

    def _open_menu(self, position: QPoint) -> None:
        self._menu.popup(self.list.mapToGlobal(position))
