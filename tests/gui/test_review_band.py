import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from prgui.bundled import DEMO
from prgui.core import review
from prgui.saved.outline import Outline, files_in

SHIRTS = pd.read_csv(DEMO.path)
LABELS, SCORES = SHIRTS.truth == "shirt", SHIRTS["gradient boosting"]


@pytest.fixture
def demo(user):
    user.click(user.window.welcome.samples[0])
    user.wait()
    assert not (user.space.review.isVisible() or user.tab.review_line.isVisible())
    user.menu("review")
    return user


def lines(user):
    band = review.band_of(user.store.analysis, user.store.entry)
    return band.inner.threshold, band.outer.threshold


def assert_matrix_is_counted(user):
    threshold, line = lines(user)
    columns = threshold <= SCORES, (line <= SCORES) & (threshold > SCORES), line > SCORES
    wanted = [f"{(column & actual).sum():,}" for actual in (LABELS, ~LABELS) for column in columns]
    assert [cell.count for cell in user.tab.matrix.matrix.cells] == wanted


def drag_review_line(user, x):
    plot = user.tab.plot
    start = plot.marks.second
    user.press(plot, start)
    user.move(plot, (start + x) / 2)
    user.move(plot, x)
    user.release(plot, x)


def test_each_line_drags_alone_and_a_drag_is_one_step_to_undo(demo):
    before = lines(demo)
    drag_review_line(demo, 0.95)
    threshold, line = lines(demo)
    assert threshold == before[0]
    assert (SCORES[LABELS] >= line).mean() == pytest.approx(0.95, abs=0.005)
    assert demo.space.review.rule.currentText() == "Review line set by hand"
    demo.drag(demo.tab.plot, 0.3)
    assert lines(demo)[0] > threshold and lines(demo)[1] == line
    assert_matrix_is_counted(demo)
    demo.menu("undo")
    demo.menu("undo")
    assert lines(demo) == before


def test_the_lines_cannot_cross(demo):
    threshold = lines(demo)[0]
    drag_review_line(demo, 0.1)
    assert lines(demo) == (threshold, threshold)
    demo.type(demo.tab.review_line, "0.2")
    demo.type(demo.tab.review_line, "0.99")
    assert lines(demo) == (threshold, 0.2)
    assert demo.tab.review_line.text() == "0.2"
    demo.type(demo.tab.threshold, "0.1")
    assert lines(demo) == (0.1, 0.1)
    assert_matrix_is_counted(demo)


def test_space_gives_the_arrow_keys_the_other_line(demo):
    threshold, line = lines(demo)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Right):
        QTest.keyClick(demo.tab.plot, key)
    looser = SCORES[line > SCORES].max()
    assert lines(demo) == (threshold, looser)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Left):
        QTest.keyClick(demo.tab.plot, key)
    assert lines(demo) == (SCORES[threshold < SCORES].min(), looser)


def test_a_daily_budget_stays_between_the_lines_as_the_threshold_moves(demo):
    bar = demo.space.review
    demo.choose(bar.budget.period, "day")
    demo.type(bar.budget.days, "4")
    demo.type(bar.number, "200")
    demo.drag(demo.tab.plot, 0.3)
    threshold, line = lines(demo)
    assert 795 <= ((line <= SCORES) & (threshold > SCORES)).sum() <= 800
    assert "200 to review" in demo.tab.in_use.text()


@pytest.mark.parametrize(("cell", "action"), [(1, "Review"), (2, "Pass"), (4, "Review")])
def test_a_cell_opens_just_its_rows_and_they_are_exported_with_their_action(demo, cell, action):
    matrix = demo.tab.matrix
    count = int(matrix.matrix.cells[cell].count)
    demo.click(matrix, matrix.cells[cell].center().toPoint())
    demo.wait()
    demo.click(demo.space.pages["rows"].export)
    demo.wait()
    rows = pd.read_csv(demo.written)
    assert rows.Action.tolist() == [action] * count
    assert set(rows.Actual == "shirt") == {cell < 3}


def test_recovery_keeps_the_goal_and_the_lines_set_by_hand(demo):
    demo.type(demo.tab.review_line, "0.2")
    analysis = demo.store.analysis
    assert Outline.of(analysis).filled(files_in(analysis)) == analysis


def test_removing_the_band_brings_back_the_plain_window(demo):
    demo.type(demo.tab.review_line, "0.2")
    demo.click(demo.space.review.remove)
    assert len(demo.tab.matrix.matrix.cells) == 4
    assert not (demo.space.review.isVisible() or demo.tab.plot.marks.second is not None)


def test_the_caption_has_a_line_for_each_threshold_and_stays_in_the_plot(demo):
    plot = demo.tab.plot
    for recall in (0.02, 0.5, 0.9):
        demo.drag(plot, recall)
        assert plot.markers.plate.height() > 2 * plot.fontMetrics().height()
        assert plot.box.geometry().contains(plot.markers.plate)
