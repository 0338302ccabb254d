import pandas as pd
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from prgui.gui.slices import tab as slices_tab
from prgui.gui.slices.chooser import SliceChooser
from tests.gui.driver import LEFT, PLAIN
from tests.gui.test_money import accept

ROWS = "label,score,site,age,day\n" + "".join(
    f"{label},{(0.3 if site == 'c' else 0.7) * label + k / 200},{site},{20 + k},2026-0{month}-10\n"
    for month, site in enumerate("abc", 1)
    for label in (0, 1)
    for k in range(40)
)


def slice_by(user, cuts="", **uses):
    user.menu("slice")
    user.wait()
    dialog = user.window.findChild(SliceChooser)
    for name, use in uses.items():
        user.choose(dialog.uses[name], use)
    if cuts:
        dialog.cuts["age"].setText(cuts)
    user.click(dialog.go)
    user.wait()
    return dialog


@pytest.fixture
def tab(user, write):
    user.open(write(ROWS))
    assert "slices" not in user.store.offered_tabs
    slice_by(user, site="group", day="time")
    user.type(user.space.pages["slices"].bar.field, "0.6")
    user.wait()
    return user.space.pages["slices"]


def test_the_failing_slice_is_named_and_stands_first(user, tab):
    assert "does worse where site is c: recall is 0%, against a usual 100%" in tab.headline.text()
    assert user.column(tab.forest, "site") == ["c", "a", "b"]
    assert user.column(tab.forest, "Note") == ["low recall", "", ""]


@pytest.mark.parametrize("quick", [0, 40])
def test_the_slices_follow_a_drag_that_is_one_step_to_undo(user, tab, qtbot, monkeypatch, quick):
    monkeypatch.setattr(slices_tab, "QUICK_SLICES", quick)
    slider = tab.bar.slider
    start, end = (QPoint(8 + (slider.width() - 16) * n // 3, slider.height() // 2) for n in (2, 3))
    QTest.mousePress(slider, LEFT, PLAIN, start)
    for at in ((start + end) / 2, end):
        QTest.mouseMove(slider, at)
    assert user.column(tab.forest, "Recall") == ["1.000"] * 3
    assert "does worse" not in tab.headline.text()
    qtbot.waitUntil(lambda: "has no slice" in tab.headline.text())
    QTest.mouseRelease(slider, LEFT, PLAIN, end)
    user.menu("undo")
    assert user.store.entry.override == 0.6


def test_a_number_is_cut_where_the_user_says_and_a_column_can_be_dropped(user, tab):
    slice_by(user, "30, 50", site="", age="bands")
    assert user.column(tab.forest, "Rows") == ["60", "120", "60"]
    assert user.store.entry.override == 0.6
    slice_by(user, age="", day="")
    assert "slices" not in user.store.offered_tabs


def test_cuts_that_are_no_numbers_leave_the_dialog_open(user, tab):
    dialog = slice_by(user, "young", age="bands")
    assert dialog.isVisible() and "young" in dialog.error.text()
    dialog.reject()


def test_the_step_changes_without_the_file(user, tab):
    (user.folder / "predictions.csv").unlink()
    user.choose(tab.every, "month")
    user.wait()
    assert [name for _, name in tab.plot.figure.x.ticks] == ["2026-01", "2026-02", "2026-03"]
    assert [(dot.x, dot.colour) for dot in tab.plot.marks.dots] == [(2.5, "bad")]
    user.click(tab.export)
    user.wait()
    assert pd.read_csv(user.written).tp.tolist() == [40, 40, 0]


def test_a_click_opens_the_rows_of_a_slice_or_a_period(user, tab):
    def listed():
        user.wait()
        return user.column(user.space.pages["rows"].table, "site")

    user.click(tab.forest.viewport(), QPoint(20, 8))
    assert listed() == ["c"] * 80
    user.menu("tab.slices")
    user.choose(tab.every, "month")
    user.wait()
    user.press(tab.plot, 1.5)
    user.release(tab.plot, 1.5)
    assert listed() == ["b"] * 80


def test_a_tab_that_appears_has_room_beside_the_others(user, write):
    user.open(
        write(
            "label,score,date\n"
            + "".join(f"{n % 2},0.{n},2026-03-{10 + n % 19}\n" for n in range(100, 300))
        )
    )
    accept(user, "holds dates")
    bar = user.space.tabs
    assert "slices" in user.store.offered_tabs
    assert all(bar.rect().contains(bar.tabRect(n)) for n in range(4))


def test_with_a_band_the_tab_says_that_only_blocked_rows_count(user, tab):
    for view in tab.views.values():
        user.click(view)
        assert "blocked" not in tab.note.text()
        user.menu("review")
        user.wait()
        assert "only blocked rows count as flagged" in tab.note.text()
        assert "Block when" in tab.bar.flag_when.text()
        user.menu("undo")
        user.wait()
