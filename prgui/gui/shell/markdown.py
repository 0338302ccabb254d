"""A page of the manual, made fit to read in a Qt widget."""

import re
from pathlib import Path

from PySide6.QtGui import (
    QFont,
    QPalette,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

GAP = 10


def as_html(path: Path, font: QFont, colours: QPalette) -> str:
    """Markdown is set, and any other file is shown as it is."""
    page, text = QTextDocument(), path.read_text("utf-8")
    page.setDefaultFont(font)
    if path.suffix != ".md":
        page.setPlainText(text)
        return page.toHtml()
    page.setMarkdown(text)
    for number in range(page.blockCount()):
        _dress(page.findBlockByNumber(number), colours)
    for table in page.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            look = table.format()
            look.setBorderBrush(colours.mid())
            look.setBorderCollapse(False)
            look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setCellSpacing(-1)
            look.setCellPadding(GAP / 2)
            table.setFormat(look)
    return page.toHtml()


def anchor(heading: str) -> str:
    """The name by which a link reaches a heading, as on GitHub."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _dress(block: QTextBlock, colours: QPalette) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    if look.headingLevel():
        look.setTopMargin(2 * GAP * bool(block.blockNumber()))
        look.setBottomMargin(GAP / 2)
        target = QTextCharFormat()
        target.setAnchor(True)
        target.setAnchorNames([anchor(block.text())])
        cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(target)
    elif look.hasProperty(QTextFormat.Property.BlockCodeFence):
        look.setBackground(colours.alternateBase())
    cursor.setBlockFormat(look)
