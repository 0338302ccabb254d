from dataclasses import replace

from PySide6.QtCore import QPointF

import prgui
from prgui.content.figures.figure import Dot, Marks
from prgui.core.duels import decisions
from tests.test_decisions import table


def offers_a_match(user):
    box = user.space.goal.rule
    return not box.view().isRowHidden(box.findData("match"))


def take_the_offer(user):
    user.click(user.space.notices.bar.offer)
    user.wait()


def test_a_rule_is_offered_then_matched_and_its_disagreements_listed(user, write):
    user.open(write(table()))
    assert not (offers_a_match(user) or user.tab.plot.figure.fixed)
    take_the_offer(user)
    [marker] = user.tab.plot.figure.fixed
    assert (marker.x, marker.y, offers_a_match(user)) == (22 / 40, 22 / 30, True)

    user.choose(user.space.goal.rule, "recall")
    user.store.look(tab="compare")
    user.wait()
    compare = user.space.pages["compare"]
    assert user.column(compare.ranking, "Model") == ["predictions", "rule"]
    user.click(compare.duel.match)
    user.wait()
    assert str(user.store.analysis.goal) == "match=rule"
    assert compare.duel.headline.text() == "At its threshold, predictions is better than rule."
    user.click(compare.duel.only[1])
    user.wait()
    # Two positives that only the rule catches, and five false alarms that only the model raises.
    assert len(user.space.pages["rows"].table.rows.listing.index) == 7


def test_the_goal_control_matches_a_decision(user, write):
    user.open(write(table()))
    take_the_offer(user)
    user.choose(user.space.goal.rule, "match")
    assert user.space.goal.decision.currentText() == "rule"
    assert user.store.analysis.point(user.store.entry).counts().fp == 8


def test_a_selected_reader_is_set_against_the_model(user, write):
    lines = (f"{line},{n % 2}\n" for n, line in enumerate(table().splitlines()[1:]))
    user.open(write("label,score,rule,reader\n" + "".join(lines)))
    take_the_offer(user)
    user.store.look(tab="compare")
    user.wait()
    compare = user.space.pages["compare"]
    compare.ranking.select([compare.ranking.table.rows[-1].entry])
    user.wait()
    assert compare.duel.headline.text() == "At its threshold, predictions is better than reader."


def test_a_rule_that_was_loaded_as_a_model_becomes_a_decision_and_nothing_is_lost(user, write):
    path = write(table())
    user.store.start(prgui.api.unwrap(prgui.load(path, score=["score", "rule"])))
    user.store.move(0.3)
    user.store.look(tab="compare")
    user.wait()
    take_the_offer(user)
    [model] = user.store.analysis.entries
    assert (model.name, model.override) == ("predictions", 0.3)
    assert [decision.name for decision in decisions(user.store.analysis)] == ["rule"]


def test_the_caption_moves_below_its_dot_rather_than_hide_a_decision(user, write):
    user.open(write(table()))
    plot = user.tab.plot
    marks = Marks((Dot(0.3, 0.5, "ink"),), caption="score ≥ 0.5")
    for fixed, above in (((), True), ((Dot(0.38, 0.57, "ink"),), False)):
        plot.draw(replace(plot.figure, marks=marks, fixed=fixed), user.store.palette)
        dot = plot.box.mapViewToScene(QPointF(0.3, 0.5))
        assert (plot.markers.plate.bottom() < dot.y()) == above


def test_undoing_a_cluster_brings_back_its_warning_before_any_offer(user, write):
    header, *rows = table().splitlines()
    lines = [f"{row},P{n // 4}\n" for n, row in enumerate(rows)]
    user.open(write(f"{header},patient_id\n" + "".join(lines)))
    warning = user.space.notices.bar.text.text()
    assert "repeat" in warning
    take_the_offer(user)
    user.menu("undo")
    assert user.space.notices.bar.text.text() == warning
