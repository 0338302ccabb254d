import json

import numpy as np
import pandas as pd
import pytest

from prgui.core import class_goals
from prgui.gui.files.export_dialog import ExportDialog
from prgui.gui.state import queries
from tests.test_classes import NAMES, animals


@pytest.fixture
def opened(user, write):
    user.open(write(animals().to_csv(index=False), "animals.csv"))
    return user


def leaves(user, model=0):
    branch = user.space.models.tree.topLevelItem(model)
    items = map(branch.child, range(branch.childCount()))
    return {item.text(0): item for item in items if not item.isHidden()}


def select(user, item):
    tree = user.space.models.tree
    user.click(tree.viewport(), tree.visualItemRect(item).center())


def test_classes_stand_under_their_model_and_the_worst_first_on_request(opened):
    assert (opened.names(), list(leaves(opened))) == (["animals"], NAMES)
    assert not opened.space.models.search.isVisible()
    opened.space.models.worst_first.click()
    analysis = opened.store.analysis
    assert list(leaves(opened)) == [e.class_name for e in sorted(analysis.entries, key=analysis.ap)]


def test_several_models_are_folded_and_another_keeps_the_class(opened, write):
    select(opened, leaves(opened)["fox"])
    opened.open(write(animals(1).to_csv(index=False), "other.csv"))
    opened.store.look(opened.store.analysis.models[0].classes[2].id)
    select(opened, opened.space.models.tree.topLevelItem(opened.names().index("other")))
    assert opened.store.entry.title == "other: fox"


def test_one_of_a_hundred_classes_is_found_and_drawn_in_front(user, write):
    truth = np.arange(500) % 100
    scores = np.random.default_rng(0).random((500, 100)) + np.eye(100)[truth] / 2
    table = pd.DataFrame(scores, columns=[f"p_k{n}" for n in range(100)])
    user.open(write(table.assign(truth=[f"k{n}" for n in truth]).to_csv(index=False)))
    user.space.models.search.setText("K77")
    [item] = leaves(user).values()
    select(user, item)
    user.store.look(tab="compare")
    user.wait()
    front = user.space.pages["compare"].plot._crowd.items[1]
    entry = user.store.entry
    assert entry.class_name == "k77"
    recall, precision = (values[:-1] for values in front.getData())
    assert np.diff(recall) @ precision[1:] == pytest.approx(user.store.analysis.ap(entry))


def test_a_cell_of_the_matrix_opens_its_rows(opened):
    opened.store.look(tab="compare")
    compare = opened.space.pages["compare"]
    opened.click(compare.by_class)
    opened.wait()
    table = animals()
    highest = table.drop(columns="truth").idxmax(axis=1)
    expected = ((table.truth == "dog") & (highest == "p_cat")).sum()
    counts = compare.matrix.counts
    cell = counts.model().index(1, 0)
    assert cell.data() == str(expected)
    opened.click(counts.viewport(), counts.visualRect(cell).center())
    opened.wait()
    rows = opened.space.pages["rows"]
    assert opened.column(rows.table, "True class") == ["dog"] * expected
    assert opened.column(rows.table, "Highest class") == ["cat"] * expected
    opened.click(rows.confused)
    opened.wait()
    assert rows.table.rows.length == len(table)


def test_the_goal_bar_gives_one_class_its_own_goal(opened):
    bar = opened.space.goal
    select(opened, leaves(opened)["owl"])
    bar.own.click()
    opened.choose(bar.rule, "recall")
    analysis = opened.store.analysis
    assert [analysis.goal_of(e).rule for e in analysis.entries] == ["f1", "f1", "f1", "recall"]
    select(opened, leaves(opened)["cat"])
    assert (bar.rule.currentData(), bar.own.isChecked()) == ("f1", False)
    select(opened, leaves(opened)["owl"])
    bar.own.click()
    assert opened.store.analysis.class_goals == ()


def test_the_table_for_a_paper_follows_a_class_goal(opened):
    def recall_of_owls():
        queries.results_of(opened.store)
        opened.wait()
        return queries.results_of(opened.store).value[-1].arm.point.value("recall")

    assert recall_of_owls() < 1
    opened.store.do("", class_goals.set_goals, [("owl", "recall=1")], None)
    assert recall_of_owls() == 1


def test_the_dialog_exports_every_threshold(opened, tmp_path, monkeypatch):
    path = tmp_path / "thresholds.json"
    monkeypatch.setattr("prgui.gui.files.choosers.file_to_write", lambda *arguments: path)
    dialog = ExportDialog(opened.window, opened.store)
    dialog.kind.setCurrentIndex(dialog.kind.findData("class-thresholds.json"))
    dialog.go.click()
    opened.wait()
    assert [
        record["class"] for record in json.loads(path.read_text("utf-8"))["thresholds"]
    ] == NAMES
