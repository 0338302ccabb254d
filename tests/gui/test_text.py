from PySide6.QtGui import QFontMetrics

from prgui.gui.widgets.text import begun


def cut_after(qapp, text, start):
    """`text` in the room that `start` and an ellipsis take."""
    metrics = QFontMetrics(qapp.font())
    return begun(metrics, text, metrics.horizontalAdvance(f"{start}…") + 2)


def test_a_line_is_cut_after_a_whole_word(qapp):
    assert cut_after(qapp, "Goal: catch at least 90%", "Goal: cat") == "Goal…"


def test_chinese_is_cut_after_any_character_and_not_at_the_last_space(qapp):
    text = "至少检出 90% 的正例并以较高的置信水平保证"
    assert cut_after(qapp, text, "至少检出 90% 的正例") == "至少检出 90% 的正例…"
