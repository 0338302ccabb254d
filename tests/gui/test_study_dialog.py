"""The table for a paper and the vocabulary, in the window."""

import re

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QWidget

from prgui.gui.compare.study_dialog import StudyDialog
from tests.content.test_study import patients

ROWS = "label,model_a,model_b,reader,site,split\n" + "".join(patients())


def test_the_chosen_columns_are_copied_and_the_choice_can_be_undone(user, write):
    user.open(write(ROWS))
    user.menu("table")
    user.wait()
    dialog = user.window.findChild(StudyDialog)
    view = dialog.view
    user.click(view.columns["ap"], QPoint(8, 10))
    user.choose(view.vocabulary, "clinical")
    user.wait()
    user.click(view.copies[-1])
    copied = QGuiApplication.clipboard().mimeData()
    head = copied.text().splitlines()[0].split("\t")
    assert head[:6] == ["Model", "Rows (positives)", "AUC", "p", "Threshold", "Sensitivity"]
    assert ">Sensitivity<" in copied.html()
    dialog.accept()
    user.menu("undo")
    user.menu("undo")
    assert (user.store.analysis.table, user.store.analysis.vocabulary) == (None, "standard")


def test_no_text_of_the_window_keeps_the_other_vocabulary(user, write):
    user.open(write(ROWS))
    tabs = user.store.offered_tabs
    for vocabulary in ("standard", "clinical"):
        user.menu(f"vocabulary.{vocabulary}")
        for tab in tabs:
            user.menu(f"tab.{tab}")
            user.wait()
    texts = []
    for page in (user.space.goal, user.space.review, *(user.space.pages[tab] for tab in tabs)):
        for widget in (w for w in page.findChildren(QWidget) if w.isVisibleTo(page)):
            texts += [widget.toolTip(), widget.accessibleName(), str(widget.property("text"))]
            if isinstance(widget, QComboBox):
                texts += map(widget.itemText, range(widget.count()))
    kept = r"average precision|precision-recall|\((recall|precision)\)|also called recall"
    assert [t for t in texts if re.search("recall|precision", re.sub(kept, "", t.lower()))] == []
    assert "Sensitivity (recall)" in texts
