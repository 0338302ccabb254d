"""Reports of many models or classes: what they leave out, and that they say so."""

import html
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.content.report import brevity, document
from prgui.content.report.blocks import Paragraph, Portrait
from prgui.core import findings
from prgui.export import workbook

MODELS = 14


@pytest.fixture(scope="module")
def many():
    """Model m0 is the best, and m13 the worst."""
    rng = np.random.default_rng(0)
    y, noise = np.arange(200) % 2, rng.normal(size=200)
    scores = {f"m{n}": noise + (2 - n / 8) * y for n in range(MODELS)}
    return prgui.compare(y, scores)


def blocks(analysis, title, pages=()):
    core = prgui.api.unwrap(analysis)
    report = document.build(core, findings.find(core, False, pages=pages), [], None)
    return next(section.blocks for section in report.sections if section.title == title)


def test_the_pairs_shown_are_adjusted_as_in_the_json_for_all_pairs(many):
    table = blocks(many, "Ranking")[-1]
    shown = {(row.cells[0].text, row.cells[1].text): row.cells[4].value for row in table.rows}
    expected = [*combinations(range(6), 2), *((0, n) for n in range(6, MODELS))]
    assert list(shown) == [(f"m{a}", f"m{b}") for a, b in expected]
    pairs = sorted(many.to_dict()["comparisons"], key=lambda pair: pair["ap_p"])
    highest = 0
    for rank, pair in enumerate(pairs):
        highest = max(highest, min(1, pair["ap_p"] * (91 - rank)))
        assert pair["ap_p_holm"] == pytest.approx(highest)
        assert shown.get((pair["a"], pair["b"])) in (None, pair["ap_p_holm"])
    assert len(pairs) == 91 and "holds all 91" in table.note


def test_every_model_is_ranked_but_only_the_leaders_and_the_named_have_a_page(many):
    assert len(blocks(many, "Ranking")[0].rows) == MODELS
    note, *portraits = blocks(many, "Models", pages=("m12",))
    assert [block.title for block in portraits] == [*(f"m{n}" for n in range(10)), "m12"]
    assert isinstance(note, Paragraph) and "3 others" in note.text and "--page-for" in note.text


def test_the_recommended_model_has_a_page_wherever_it_ranks(many):
    core = prgui.api.unwrap(many)
    chosen = prgui.Analysis(type(core)(core.models, chosen=core.shown()[-1].id))
    assert [b.title for b in blocks(chosen, "Models") if isinstance(b, Portrait)][-1] == "m13"


def test_a_plot_of_too_many_curves_has_the_first_and_says_so(many, monkeypatch):
    monkeypatch.setattr(brevity, "MOST_CURVES", 12)
    figure, note = blocks(many, "Ranking")[1:3]
    titles = {entry.id: entry.title for entry in prgui.api.unwrap(many).entries}
    drawn = {titles[line.entry] for line in figure.lines if line.entry is not None}
    assert drawn == {f"m{n}" for n in range(12)} and "Of the 14 curves, 12" in note.text


def test_a_page_for_no_model_is_refused(many, tmp_path):
    with pytest.raises(ValueError, match='no model or class "m99"'):
        prgui.report(many, tmp_path / "r.html", page_for="m99")


def test_a_workbook_holds_everything_unless_that_is_too_much(many, tmp_path, monkeypatch):
    prgui.report(many, path := tmp_path / "r.xlsx")
    book = pd.read_excel(path, None, engine="calamine")
    assert (list(book)[-1], len(book["Comparisons"])) == ("14 m13", 91)
    monkeypatch.setattr(workbook, "AMPLE_ROWS", 90)
    with pytest.warns(UserWarning, match="3 other models"):
        prgui.report(many, path, page_for="m12")
    book = pd.read_excel(path, None, engine="calamine")
    assert list(book)[-2:] == ["10 m9", "13 m12"]
    assert (len(book["Operating points"]), len(book["Comparisons"])) == (MODELS, 15 + 8)
    summary = " ".join(book["Summary"].iloc[:, 0].dropna())
    assert "holds all 91" in summary and "3 other models" in summary


def test_a_warning_about_many_classes_is_said_once_but_the_json_has_each(tmp_path):
    truth = np.arange(400) % 5
    scores = {f"p_c{n}": np.linspace(0.1, 0.2, 400) + 0.5 * (truth != n) for n in range(5)}
    table = pd.DataFrame({"label": [f"c{n}" for n in truth], **scores})
    table.to_csv(path := tmp_path / "pets.csv", index=False)
    analysis = prgui.load(path)
    assert [w["code"] for w in analysis.to_dict()["warnings"]].count("reversed") == 5
    prgui.report(analysis, tmp_path / "r.html")
    page = html.unescape((tmp_path / "r.html").read_text("utf-8"))
    [warning] = re.findall(r"[^>]*look reversed[^<]*", page)
    assert re.findall(r"pets: (c\d)", warning) == [f"c{n}" for n in range(5)]
