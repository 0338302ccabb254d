import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest

from prgui.bundled import DEMO
from prgui.content.figures.views import STRIP
from tests import reference

SHIRTS = pd.read_csv(DEMO.path)
LABELS, SCORES = (SHIRTS.truth == "shirt").to_numpy(), SHIRTS["gradient boosting"].to_numpy()


@pytest.fixture
def demo(user):
    user.click(user.window.welcome.samples[0])
    user.wait()
    return user


def test_the_matrix_follows_the_line_before_the_button_is_released(demo):
    plot, start = demo.tab.plot, demo.matrix()
    curves = [item.getData()[0] for item in plot.box.addedItems if hasattr(item, "getData")]
    demo.press(plot, plot.marks.cursor)
    for recall in (0.6, 0.35, 0.9):
        demo.move(plot, recall)
        assert plot.box.dragging
        tp = int(demo.matrix()[0])
        threshold = np.sort(SCORES[LABELS])[-tp]
        assert tp / 1000 == plot.marks.cursor == pytest.approx(recall, abs=0.005)
        assert demo.matrix() == (expected := reference.counts(LABELS, SCORES, threshold))
        assert demo.metric("precision") == f"{tp / (tp + expected[1]):.3f}"
        assert demo.tab.sentence.text().startswith(f"Flags {tp + expected[1]:,} of 10,000 rows")
        assert plot.markers.marks.caption == f"score ≥ {threshold}"
    demo.release(plot, 0.9)
    assert all(a is b.getData()[0] for a, b in zip(curves, plot.box.addedItems, strict=False))
    demo.menu("undo")
    assert demo.matrix() == start
    demo.menu("redo")
    assert demo.matrix() == expected


def test_a_click_moves_the_line_and_a_typed_threshold_is_kept_exactly(demo):
    demo.press(demo.tab.plot, 0.2)
    demo.release(demo.tab.plot, 0.2)
    assert demo.matrix()[0] == pytest.approx(200, abs=5)
    demo.type(demo.tab.threshold, "0.123456789")
    assert demo.store.entry.override == 0.123456789
    assert demo.matrix() == reference.counts(LABELS, SCORES, 0.123456789)
    QTest.keySequence(demo.tab.threshold, QKeySequence.StandardKey.Undo)
    assert demo.matrix()[0] == pytest.approx(200, abs=5)
    demo.type(demo.tab.threshold, "high")
    assert "needs a number" in demo.window.messages.text.text()


def test_the_keys_reach_thresholds_that_share_one_recall(user, write):
    user.open(write("label,score\n1,0.9\n0,0.8\n0,0.7\n0,0.6\n1,0.5\n0,0.4\n"))
    seen = []
    for key in [Qt.Key.Key_Home] + [Qt.Key.Key_Right] * 6 + [Qt.Key.Key_Left]:
        QTest.keyClick(user.tab.plot, key)
        seen.append(user.tab.threshold.text())
    assert seen == ["0.9", "0.8", "0.7", "0.6", "0.5", "0.4", "0.4", "0.5"]


def test_zoom_and_reset(demo):
    plot, whole = demo.tab.plot, demo.tab.plot.box.viewRange()
    QTest.keyClick(plot, Qt.Key.Key_Plus)
    assert np.ptp(plot.box.viewRange()[0]) == pytest.approx(0.7 * np.ptp(whole[0]))
    QTest.keyClick(plot, Qt.Key.Key_0)
    assert plot.box.viewRange() == whole
    QTest.keyClick(plot, Qt.Key.Key_Plus)
    demo.menu("sample.sneakers")
    demo.wait()
    assert plot.box.viewRange() == whole


def test_a_goal_applies_to_all_and_a_drag_to_one(demo):
    demo.choose(demo.space.goal.rule, "recall")
    demo.drag(demo.tab.plot, 0.5)
    demo.menu("tab.compare")
    recalls = [float(text) for text in demo.column(demo.space.pages["compare"].ranking, "Recall")]
    assert recalls[0] == pytest.approx(0.5, abs=0.005)
    assert min(recalls[1:]) >= 0.9
    demo.type(demo.space.goal.parameters[0][1], "95")
    assert min(map(float, demo.column(demo.space.pages["compare"].ranking, "Recall"))) >= 0.95


def test_false_alarms_in_a_world_where_shirts_are_rare(demo):
    demo.choose(demo.space.goal.rule, "recall")
    demo.click(demo.space.goal.guarantee)
    demo.click(demo.space.goal.assumptions.button)
    demo.type(demo.space.goal.assumptions.prevalence, "1")
    demo.space.goal.assumptions.popover.hide()
    # With 1,000 positives, BinomCDF(84; 1000, 0.1) is the last below 5%.
    tp, fp, _, _ = reference.counts(LABELS, SCORES, np.sort(SCORES[LABELS])[84])
    assert f"{tp} right and {fp / 9000 * 99_000:,.0f} false alarms" in demo.tab.in_use.text()
    assert [demo.tab.metrics.grid.names[key].text()[-1] for key in ("precision", "fpr")] == [
        "*",
        "R",
    ]


def test_a_daily_budget_is_worked_out_from_the_days_in_the_file(demo):
    demo.choose(demo.space.goal.rule, "top")
    assert sum(demo.matrix()[:2]) == 200
    demo.choose(demo.space.goal.budget.period, "day")
    demo.type(demo.space.goal.budget.days, "4")
    assert "an average day of 2,500 rows, expect 200 alerts" in demo.tab.in_use.text()
    assert (sum(demo.matrix()[:2]), demo.space.goal.budget.volume.text()) == (800, "2,500")


def test_an_unmet_goal_offers_the_nearest_point(user, write):
    user.open(write("label,score\n0,0.9\n1,0.6\n1,0.3\n"))
    user.choose(user.space.goal.rule, "precision")
    assert (user.matrix(), "66.6%" in user.tab.sentence.text()) == (None, True)
    user.click(user.space.notices.bar.offer)
    assert user.matrix() == (2, 1, 0, 0)


def test_reversed_scores_are_mended_from_the_warning(user, write):
    user.open(write("label,score\n1,0.1\n1,0.2\n0,0.7\n0,0.9\n"))
    assert user.space.notices.bar.offer.text() == "Treat lower scores as positive"
    user.click(user.space.notices.bar.offer)
    user.wait()
    assert (user.matrix(), user.tab.plot.markers.marks.caption) == ((2, 0, 0, 2), "score ≤ 0.2")


@pytest.mark.parametrize("key", [key for key in STRIP if key != "cost"])
def test_each_strip_shares_the_threshold(demo, key):
    if STRIP[key].folded:
        demo.tab.views.folded[key].trigger()
    else:
        demo.click(demo.tab.views.links[key])
    demo.wait()
    plot = demo.tab.strip.plot
    assert plot.axes["left"].autoSIPrefixScale == 1
    if plot.marks.cursor is not None:
        demo.drag(plot, 0.8)
        assert plot.marks.cursor == pytest.approx(0.8, abs=0.01)
        assert demo.matrix() == reference.counts(LABELS, SCORES, plot.marks.cursor)
    else:
        assert len(plot.marks.dots) == {"roc": 1, "calibration": 10, "gains": 1}[key]


def test_the_sneaker_sample_shows_what_tuning_wins(user):
    user.menu("sample.sneakers")
    user.wait()
    assert "accuracy 0.874 → 0.9" in user.tab.metrics.against_pin.text()
    assert user.tab.metrics.outlook.text().startswith("On new data, expect precision 0.")


def test_a_cell_lists_its_rows_most_confident_first(demo):
    demo.type(demo.tab.threshold, "0.5")
    demo.click(demo.tab.matrix, demo.tab.matrix.cells[2].center().toPoint())
    demo.wait()
    table, alarms = demo.space.pages["rows"].table, SHIRTS[~LABELS & (SCORES >= 0.5)]
    alarms = alarms.sort_values("gradient boosting", ascending=False)
    assert demo.column(table, "garment") == alarms.garment.tolist()
    assert demo.column(table, "Line") == [str(index + 2) for index in alarms.index]
    table.horizontalHeader().setSortIndicator(5, Qt.SortOrder.AscendingOrder)
    demo.wait()
    assert demo.column(table, "garment") == sorted(alarms.garment)
    table.copy()
    assert len(QGuiApplication.clipboard().text().splitlines()) == 1 + len(alarms)
    demo.click(demo.space.pages["rows"].export)
    demo.wait()
    assert sorted(pd.read_csv(demo.written).image_id) == sorted(alarms.image_id)


def test_two_selected_models_show_their_test_and_their_rows(demo):
    demo.menu("tab.compare")
    demo.wait()
    compare = demo.space.pages["compare"]
    assert "clearly better than every other model" in compare.verdict.text()
    demo.drag(compare.plot, 0.5)
    threshold = np.sort(SCORES[LABELS])[-round(compare.recall * 1000)]
    assert (
        demo.column(compare.at_recall, "Precision")[0]
        == f"{LABELS[threshold <= SCORES].mean():.3f}"
    )
    first, second = demo.store.analysis.shown()[:2]
    compare.ranking.select([first.id, second.id])
    demo.wait()
    right = [
        (SHIRTS[e.name] >= demo.store.analysis.point(e).threshold) == LABELS
        for e in (first, second)
    ]
    demo.click(compare.pair.only[1])
    demo.wait()
    assert sorted(map(int, demo.column(demo.space.pages["rows"].table, "image_id"))) == list(
        np.flatnonzero(right[1] & ~right[0])
    )


def test_the_ranking_sorts_filters_copies_and_opens(demo):
    demo.menu("tab.compare")
    demo.wait()
    demo.rename("=1+1 <b>")
    ranking = demo.space.pages["compare"].ranking
    ranking.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    assert demo.column(ranking, "Model")[::4] == ["naive Bayes", "=1+1 <b>"]
    ranking.copy()
    assert "\n1\t'=1+1 <b>\t0.789\t" in QGuiApplication.clipboard().text()
    ranking.set_filter("FOREST")
    at = ranking.visualRect(ranking.model().index(0, 1)).center()
    demo.click(ranking.viewport(), at)
    QTest.mouseDClick(ranking.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert (demo.store.tab, demo.store.entry.name) == ("threshold", "random forest")
