"""Fields for the values of an option. What is typed takes effect without Enter."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate

SEVERAL = ";"
TYPING_MS = 600


class ValuesField(QLineEdit):
    """`entered` gives the values, parted by semicolons, once the user pauses or leaves."""

    entered = Signal(object)

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._pause.timeout.connect(self._enter)
        self.textEdited.connect(self._wait)
        self.editingFinished.connect(self._finish)

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.text().split(SEVERAL))))

    def is_typing(self, stated: Sequence[str]) -> bool:
        """Whether the text is the user's own for the `stated` values, or newer than they are."""
        return self._pause.isActive() or (self.isModified() and self.values == stated)

    def show_values(self, values: Sequence[str]) -> None:
        self._pause.stop()
        if (text := f"{SEVERAL} ".join(values)) != self.text():
            self.setText(text)
            self.home(False)
        self.setModified(False)

    def _wait(self) -> None:
        self._pause.start()

    def _finish(self) -> None:
        due = self._pause.isActive() or (self.isModified() and not self.values)
        self.setModified(False)
        if due:
            self._enter()

    def _enter(self) -> None:
        self._pause.stop()
        self.entered.emit(self.values)


class ValuesChoice(QComboBox):
    """A drop-down list that can also be typed into. A choice is `entered` by its `field` too."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.field = ValuesField(name, placeholder)
        self.field.setStyleSheet("border: none; padding: 0; min-height: 0; background: none")
        self.setAccessibleName(name)
        self.setLineEdit(self.field)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.activated.connect(self._choose)

    def offer(self, items: Sequence[str], stated: Sequence[str], guess: Sequence[str] = ()) -> None:
        if not self.field.is_typing(stated):
            if list(items) != [self.itemText(place) for place in range(self.count())]:
                self.clear()
                self.addItems(items)
            self.setCurrentIndex(self.findText(SEVERAL.join(stated or guess)))
            self.field.show_values(stated or guess)

    def _choose(self) -> None:
        self.field.show_values(chosen := (self.currentText(),))
        self.field.entered.emit(chosen)
