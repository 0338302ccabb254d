"""Making do with a small screen: windows that fit it, rows that wrap, and pages that scroll.

Where there is room, none of these changes anything.
"""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QLayoutItem, QScrollArea, QWidget

from prgui.gui.widgets.layout import Part, column, filled

FRAME = QSize(16, 48)
"""Room for a window's borders and title bar."""
PANEL = QSize(0, 32)
"""Room for a desktop's panel, of which Wayland does not tell."""
LINE_GAP = 4


def on_screen(widget: QWidget) -> QSize:
    """The size of the largest window that the screen holds."""
    size = widget.screen().availableSize() - FRAME
    return size - PANEL if QGuiApplication.platformName() == "wayland" else size


def fit(window: QWidget, width: int, height: int) -> None:
    """Give a window that size, or as much of it as the screen holds."""
    window.resize(QSize(width, height).boundedTo(on_screen(window)))


def flow(*parts: Part, spacing: int = 8) -> QBoxLayout:
    """A `row` that goes on to further lines, if its parts cannot be squeezed into one."""
    return filled(Flow(QBoxLayout.Direction.LeftToRight), parts, 0, spacing)


class Flow(QBoxLayout):
    def minimumSize(self) -> QSize:
        widest = max(map(self._least, range(self.count())), default=0)
        return QSize(widest, super().minimumSize().height())

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if self._fits(width):
            return self.sizeHint().height()
        return sum(self._height(line) + LINE_GAP for line in self._lines(width)) - LINE_GAP

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def setGeometry(self, rect: QRect) -> None:
        if self._fits(rect.width()):
            super().setGeometry(rect)
            return
        top = rect.top()
        for line in self._lines(rect.width()):
            left, height = rect.left(), self._height(line)
            for place, width in self._widths(line, rect.width()).items():
                self._item(place).setGeometry(QRect(left, top, width, height))
                left += width + self.spacing()
            top += height + LINE_GAP

    def _fits(self, width: int) -> bool:
        return super().minimumSize().width() <= width

    def _item(self, place: int) -> QLayoutItem:
        item = self.itemAt(place)
        assert item
        return item

    def _least(self, place: int) -> int:
        return self._item(place).minimumSize().width()

    def _height(self, line: list[int]) -> int:
        return max(self._item(place).sizeHint().height() for place in line)

    def _spare(self, line: list[int], width: int) -> int:
        return width - sum(map(self._least, line)) - self.spacing() * (len(line) - 1)

    def _lines(self, width: int) -> list[list[int]]:
        """The places of the parts that show, line by line."""
        lines: list[list[int]] = []
        for place in range(self.count()):
            is_gap = self._item(place).spacerItem() is not None
            if self._item(place).isEmpty() and not is_gap:
                continue
            if lines and (is_gap or self._spare([*lines[-1], place], width) >= 0):
                lines[-1].append(place)
            else:
                lines.append([place])
        return lines

    def _widths(self, line: list[int], width: int) -> dict[int, int]:
        """What is spare goes first to the parts that are squeezed, then to those that stretch."""
        spare, widths = max(self._spare(line, width), 0), {}
        for place in line:
            more = min(max(self._item(place).sizeHint().width() - self._least(place), 0), spare)
            widths[place], spare = self._least(place) + more, spare - more
        stretching = [place for place in line if self.stretch(place)]
        return widths | {place: widths[place] + spare // len(stretching) for place in stretching}


class Scroller(QScrollArea):
    """Shows a layout as a plain frame would. Only below its least size does it scroll."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._page = _ScrolledPage()
        self._page.setLayout(layout)
        self.setWidget(self._page)

    def sizeHint(self) -> QSize:
        return self._page.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class _ScrolledPage(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The least height. Given the one that it prefers, a scroll area would always scroll."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1


class Pages(QWidget):
    """Shows one page at a time. Unlike a stack, it asks for no room on behalf of the others."""

    def __init__(self) -> None:
        super().__init__()
        self.current: QWidget | None = None
        self._box = column()
        self.setLayout(self._box)

    def add(self, page: QWidget) -> None:
        page.hide()
        self._box.addWidget(page)

    def turn_to(self, page: QWidget) -> None:
        if self.current:
            self.current.hide()
        self.current = page
        page.show()
