"""How a model or a class is drawn in the list of models."""

from PySide6.QtCore import QAbstractItemModel, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QWidget,
)

from prgui.content.language import N_
from prgui.core import edits
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme
from prgui.gui.widgets.copyable_table import LEFT, RIGHT, Index
from prgui.gui.widgets.text import elided

DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole
Check = Qt.CheckState


class ModelItemDelegate(QStyledItemDelegate):
    """Two lines to a model and one to a class. Renaming goes to the store, not to the item."""

    def __init__(self, view: QTreeWidget, store: Store) -> None:
        super().__init__(view)
        self._view, self._store = view, store

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = self._view.fontMetrics().height()
        return QSize(0, line + 8 if index.parent().isValid() else 2 * line + 14)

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
        box.adjust(3, 0, -3, 0)
        model = index.parent() if index.parent().isValid() else index
        ticked = Check(model.data(Qt.ItemDataRole.CheckStateRole)) == Check.Checked
        name, detail = index.data(), index.data(DETAIL)
        if model == index:
            shift = self._view.fontMetrics().height() // 2 + 1
            places = (box.translated(0, -shift), LEFT), (box.translated(0, shift), LEFT)
        else:
            taken = self._view.fontMetrics().horizontalAdvance(detail) + 4
            places = (box.adjusted(0, 0, -taken, 0), LEFT), (box, RIGHT)
        texts = (name, 1, palette.ink if ticked else palette.muted), (detail, 0.9, palette.muted)
        for (text, scale, colour), (place, side) in zip(texts, places, strict=True):
            painter.setFont(theme.font(scale))
            painter.setPen(QColor(colour))
            painter.drawText(place, side, elided(painter.fontMetrics(), text, place.width()))
        painter.restore()

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor remembers its model: a load that ends meanwhile may reorder the list."""
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._store.entry.name)
            editor.setProperty("model", self._store.entry.model)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            self._store.do(N_("Rename"), edits.rename, editor.property("model"), editor.text())
