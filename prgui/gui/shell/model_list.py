"""The tree of models and their classes, with the size of the selected one beneath."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QTreeWidget, QTreeWidgetItem

from prgui.content import wording
from prgui.content.language import _
from prgui.content.quoting import quoted
from prgui.content.tables.model_lines import ListLine, model_lines
from prgui.core.analysis import Entry, Standing
from prgui.core.multiclass import siblings
from prgui.gui.shell.model_item import DETAIL, Check, ModelItemDelegate
from prgui.gui.state import commands
from prgui.gui.state.store import Store
from prgui.gui.widgets import swatches
from prgui.gui.widgets.layout import column, frame
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel, tip

ENTRY, MODEL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
MANY_CLASSES = 15
INDENT = 14


class ModelList(StoreView):
    """A model of several classes is a branch. It starts folded, unless it is the only model."""

    def __init__(self, store: Store, menu: QMenu) -> None:
        super().__init__(store)
        self._menu = menu
        self._described: object = None
        self._selected: int | None = None
        self._unfolded: dict[int, bool] = {}
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName(_("Models"))
        self.tree.setItemDelegate(ModelItemDelegate(self.tree, store))
        self.tree.setIconSize(QSize(14, 14))
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.search = QLineEdit(placeholderText=_("Find a class"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Find a class"))
        self.worst_first = QCheckBox(_("Worst classes first"))
        self._tools = frame(column(self.search, self.worst_first, spacing=4))
        self._tools.setContentsMargins(8, 0, 0, 0)
        self._tools.hide()
        self.facts = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self.facts.setContentsMargins(8, 0, 0, 4)
        heading = PlainLabel(_("Models, by average precision"), "quiet", 0.9)
        heading.setContentsMargins(8, 8, 0, 0)
        self.setLayout(column(heading, self._tools, (self.tree, 1), self.facts))
        self.setMinimumWidth(150)
        self.tree.currentItemChanged.connect(self._select)
        self.tree.itemChanged.connect(self._toggle)
        self.tree.itemExpanded.connect(self._note_fold)
        self.tree.itemCollapsed.connect(self._note_fold)
        self.tree.customContextMenuRequested.connect(self._open_menu)
        self.search.textChanged.connect(self._search)
        self.worst_first.clicked.connect(self.rebuild)
        store.swapped.connect(self._forget)

    def rebuild(self) -> None:
        analysis, selected = self.store.analysis, self.store.entry
        ranking = analysis.ranking(True)
        classes = sum(len(standing.entries) for standing in ranking if standing.has_classes)
        self._tools.setVisible(classes > 0)
        self.search.setVisible(classes > MANY_CLASSES or bool(self.search.text()))
        self.tree.setRootIsDecorated(classes > 0)
        self.tree.setIndentation(INDENT if classes else 0)
        with QSignalBlocker(self.tree):
            self._fill(ranking)
            self._show_selected(selected)
        size = wording.size(selected, "\n")
        positive = _("Positive: {label}").format(label=quoted(selected.predictions.positive))
        self.facts.setText(f"{size}\n{positive}")

    def rename(self) -> None:
        if item := self.tree.currentItem():
            self.tree.editItem(item.parent() or item)

    def _fill(self, ranking: Sequence[Standing]) -> None:
        analysis, worst_first = self.store.analysis, self.worst_first.isChecked()
        lines = [model_lines(analysis, standing, worst_first) for standing in ranking]
        if (lines, self.store.palette) == self._described:
            return
        self._described = lines, self.store.palette
        branches = _children(self.tree.invisibleRootItem(), len(ranking))
        for branch, standing, (own, *classes) in zip(branches, ranking, lines, strict=True):
            hint = _("Untick to hide it from Compare and from reports.")
            self._describe(branch, own, f"{own.name}\n{hint}")
            branch.setFlags(branch.flags() | Qt.ItemFlag.ItemIsEditable)
            branch.setData(0, MODEL, standing.model)
            branch.setCheckState(0, Check.Checked if own.visible else Check.Unchecked)
            for leaf, line in zip(_children(branch, len(classes)), classes, strict=True):
                self._describe(leaf, line, line.name)
        self._search()

    def _describe(self, item: QTreeWidgetItem, line: ListLine, hint: str) -> None:
        item.setText(0, line.name.replace("\n", " "))
        item.setData(0, ENTRY, line.entry)
        item.setData(0, DETAIL, line.detail)
        item.setToolTip(0, tip(hint))
        plain = line.swatch is None
        item.setIcon(0, QIcon() if plain else swatches.icon(line.swatch or 0, self.store.palette))

    def _branches(self) -> list[QTreeWidgetItem]:
        root = self.tree.invisibleRootItem()
        return _children(root, root.childCount())

    def _show_selected(self, entry: Entry) -> None:
        """A class that was chosen elsewhere unfolds its model. A folded model stands for it."""
        branch = next(item for item in self._branches() if item.data(0, MODEL) == entry.model)
        leaves = _children(branch, branch.childCount())
        leaf = next((item for item in leaves if item.data(0, ENTRY) == entry.id), None)
        if leaf and self._selected not in (None, entry.id):
            self._unfolded[entry.model] = True
            branch.setExpanded(True)
        self._selected = entry.id
        in_sight = leaf and branch.isExpanded() and not leaf.isHidden()
        if not (self.tree.currentItem() is branch and self.tree.hasFocus()):
            self.tree.setCurrentItem(leaf if leaf and in_sight else branch)

    def _search(self) -> None:
        wanted, branches = self.search.text().strip().casefold(), self._branches()
        with QSignalBlocker(self.tree):
            for branch in branches:
                for leaf in _children(branch, branch.childCount()):
                    leaf.setHidden(wanted not in leaf.text(0).casefold())
                unfolded = self._unfolded.get(branch.data(0, MODEL), len(branches) == 1)
                branch.setExpanded(unfolded or bool(wanted))

    def _note_fold(self, branch: QTreeWidgetItem) -> None:
        self._unfolded[branch.data(0, MODEL)] = branch.isExpanded()
        self.rebuild()

    def _forget(self) -> None:
        self._unfolded, self._selected, self._described = {}, None, None
        self.search.clear()

    def _select(self, item: QTreeWidgetItem | None) -> None:
        """Going to another model keeps the class, if that model has it."""
        if item is None:
            return
        analysis, name = self.store.analysis, self.store.entry.class_name
        entry = analysis.entry(item.data(0, ENTRY))
        if item.childCount():
            entry = next((e for e in siblings(analysis, entry) if e.class_name == name), entry)
        self._selected = entry.id
        self.store.look(entry.id)

    def _toggle(self, item: QTreeWidgetItem) -> None:
        self._described = None
        commands.toggle_visible(self.store, self.store.analysis.entry(item.data(0, ENTRY)))

    def _open_menu(self, position: QPoint) -> None:
        self._menu.popup(self.tree.mapToGlobal(position))


def _children(parent: QTreeWidgetItem, count: int) -> list[QTreeWidgetItem]:
    """So many of them. Items are reused, since this may run inside one of their own signals."""
    while parent.childCount() > count:
        parent.takeChild(parent.childCount() - 1)
    return [parent.child(place) or QTreeWidgetItem(parent) for place in range(count)]
