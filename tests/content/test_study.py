"""The table for a paper, its copies, and the vocabulary."""

import csv
import io
from dataclasses import replace

import pytest
from python_calamine import CalamineWorkbook

import prgui
from prgui.api import unwrap
from prgui.content.language import _, speaking
from prgui.content.tables import markup
from prgui.content.tables import study as tables
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.content.vocabulary import rewording
from prgui.core import edits, study
from prgui.core.presentation import TableChoices
from tests.prompt import words_of


def patients(split="test"):
    """At 0.5, model_a has 9 of 10 positives and 18 of 20 negatives right; the reader 4 and 19."""
    for n in range(30):
        positive = n < 10
        a = 0.9 - n / 100 if n < 9 or n in (10, 11) else 0.4 - n / 100
        reader = int(n < 4 or n == 10)
        yield f"{int(positive)},{a:.2f},{n * 7 % 30 / 31:.3f},{reader},{'xy'[n % 2]},{split}\n"


@pytest.fixture
def file(write):
    rows = [*patients(), *list(patients("val"))[2:]]
    return write("label,model_a,model_b,reader,site,split\n" + "".join(rows))


def load(file, **options):
    usual = {"score": ["model_a", "model_b"], "decision": "reader"}
    if "tune_where" not in options:
        usual |= {"where": "split=test", "threshold": 0.5}
    return unwrap(prgui.load(file, **usual | options))


def shown(analysis):
    table = tables.table(analysis, study.results(analysis))
    keys = [column.key for column in table.columns]
    return [dict(zip(keys, (c.text for c in row.cells), strict=True)) for row in table.rows], table


def test_a_row_has_each_figure_with_its_interval_and_counts(file):
    (a, _b, reader), table = shown(load(file))
    assert a["recall"] == "90.0% (59.6–98.2) [9/10]"  # Wilson's interval
    assert a["precision"] == "81.8% (52.3–94.9) [9/11]"
    assert a["lr_positive"] == "9.00 (2.38–34.1)"  # 9 · exp(±1.96 · √(1/9 − 1/10 + 1/2 − 1/20))
    assert a["recall_p"] == "0.031"  # Five to none: the mid-p is 1/32.
    assert (reader["roc_auc"], reader["threshold"], reader["recall_p"]) == ("–", "–", "reference")
    assert "roc_auc_p" not in a
    assert "McNemar" in table.note
    assert "DeLong" not in table.note


def test_against_a_model_the_areas_are_tested_as_in_the_comparison(file):
    analysis = load(file, table="auc,against=model_b")
    [pair] = prgui.Analysis(analysis).to_dict()["comparisons"]
    a, _b, reader = study.results(analysis)
    assert a.p["roc_auc"] == pytest.approx(pair["roc_auc_p"])
    assert "roc_auc" not in reader.p
    assert list(shown(analysis)[0][0]) == ["model", "roc_auc", "roc_auc_p"]


def test_a_split_gives_two_cohorts_at_one_threshold_and_slices_on_request(file):
    rows, _table = shown(load(file, tune_where="split=val", group="site", table="slices"))
    own = [row for row in rows if row["model"] == "model_a"]
    assert [(row["cohort"], row["n"]) for row in own if "," not in row["cohort"]] == [
        ("Tuning", "28 (8)"),
        ("Judged", "30 (10)"),
    ]
    assert (own[-1]["cohort"], own[-1]["n"]) == ("Judged, site: y", "15 (5)")
    assert len({row["threshold"] for row in own}) == 1
    assert len(rows) == 3 * len(own)


def test_a_clinical_table_has_a_derivation_and_a_validation_cohort(file):
    rows, _table = shown(load(file, tune_where="split=val", vocabulary="clinical"))
    assert [row["cohort"] for row in rows] == ["Derivation"] * 3 + ["Validation"] * 3


def test_each_file_is_a_cohort_with_its_own_reference(write):
    head, rows = "label,model_a,model_b,reader,site,split\n", list(patients())
    files = write(head + "".join(rows), "home.csv"), write(head + "".join(rows[3:]), "away.csv")
    rows, _table = shown(unwrap(prgui.load(*files, score=["model_a", "model_b"])))
    assert sorted(r["cohort"] for r in rows if r["ap_p"] == "reference") == ["away.csv", "home.csv"]


def test_a_share_at_an_assumed_prevalence_has_no_counts(file):
    (a, *_others), _table = shown(load(file, prevalence=0.1))
    assert a["precision"].startswith("50.0% (")
    assert "[" not in a["precision"]
    assert a["recall"].endswith("[9/10]")


def test_parts_hold_every_column_once_and_the_names_each(file):
    _rows, table = shown(load(file, table="against=model_b"))
    parts = tables.parts(table, 80)
    assert len(parts) > 1
    assert [c for part in parts for c in part.columns[1:]] == list(table.columns[1:])
    assert {part.columns[0].key for part in parts} == {"model"}


def test_the_reference_follows_a_renaming(file):
    analysis = load(file, table="against=model_b")
    model = next(model.id for model in analysis.models if model.name == "model_b")
    assert study.choices(edits.rename(analysis, model, "old")).reference == "old"


def test_choices_are_saved_and_stand_in_the_command(file, run, tmp_path):
    options = "--vocabulary", "clinical", "--table", "ppv,counts,against=model_b"
    book, saved = tmp_path / "a.xlsx", tmp_path / "a.prgui"
    assert run("report", file, "--decision", "reader", *options, "-o", book, "-o", saved)[0] == 0
    sheets = CalamineWorkbook.from_path(str(book)).get_sheet_by_name
    assert sheets("Results table").to_python()[0] == ["Model or reader", "PPV"]
    [command] = [t for (t,) in sheets("Summary").to_python() if str(t).startswith("prgui report")]
    words = words_of(command)
    again = TableChoices.parse(words[words.index("--table") + 1])
    assert again == TableChoices(frozenset({"precision", "counts", "p"}), "model_b")
    assert "--vocabulary clinical" in command
    opened = unwrap(prgui.load(saved))
    assert (opened.table, opened.vocabulary) == (again, "clinical")


def test_only_a_study_has_the_table_unasked(file):
    plain = load(file, decision=None)
    assert not study.choices(plain).reported
    assert study.choices(replace(plain, vocabulary="clinical")).reported
    assert study.choices(load(file)).reported
    assert not study.choices(load(file, table="off")).reported


@pytest.mark.parametrize(
    ("option", "value", "cure"),
    [
        ("--table", "aux", "roc_auc"),
        ("--table", "against=c", '"model_a"'),
        ("--vocabulary", "x", '"clinical"'),
    ],
)
def test_an_unknown_word_is_refused_with_the_known_ones(file, run, option, value, cure):
    code, _output, errors = run("eval", file, option, value)
    assert code == 2
    assert cure in errors


def named(*names):
    return TextTable("", (Heading("model", "Model", False),), tuple(Row((Cell(n),)) for n in names))


def test_names_stay_text_in_every_copy():
    tabs = markup.as_tabs(named("=A1", "12/40", "007", "a\tb", "v2"))
    assert [*csv.reader(io.StringIO(tabs), delimiter="\t")][1:] == [
        ["'=A1"], ["'12/40"], ["'007"], ["a\tb"], ["v2"],
    ]  # fmt: skip
    assert "'\\@';border-bottom:1px solid;\">&lt;b&gt;</td>" in markup.as_html(named("<b>"))
    assert r"| a\|b \*c\* \<i\> d |" in markup.as_markdown(named("a|b *c* <i>\nd"))
    latex = markup.as_latex([named(r"[a]_\b{%}--")])
    assert r"{[}a{]}\_\textbackslash{}b\{\%\}-{}- \\" in latex


def test_the_clinical_vocabulary_spares_fields_rules_and_fixed_names():
    with speaking("clinical"):
        assert _("Recall is {recall}; precision too.") == "Sensitivity is {recall}; PPV too."
        kept = "Average precision, precision-recall, --pick recall=0.9, recall_low"
        assert _(kept) == kept
    assert _("Recall") == "Recall"


def test_a_translation_has_both_vocabularies_from_its_terms_alone():
    chinese = {"recall": "召回率", "sensitivity": "灵敏度", "average precision": "平均精确率"}
    chinese |= {"precision": "精确率", "PPV": "阳性预测值"}
    reword = rewording("clinical", lambda text: chinese.get(text, text))
    assert reword("其召回率与精确率，平均精确率") == "其灵敏度与阳性预测值，平均精确率"


def test_a_clinical_report_renames_the_metrics_but_no_model_and_nothing_in_the_json(tmp_path):
    analysis = prgui.compare([0, 1, 0, 1], {"high recall": [0.1, 0.9, 0.6, 0.5]})
    clinical = prgui.Analysis(replace(unwrap(analysis), vocabulary="clinical"))
    for name in ("a.html", "a.json"):
        prgui.report(clinical, tmp_path / name)
    prgui.report(analysis, tmp_path / "b.json")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "Use high recall" in page
    assert "Sensitivity (recall)" in page
    assert "Recall" not in page
    assert (tmp_path / "a.json").read_text("utf-8") == (tmp_path / "b.json").read_text("utf-8")


def test_latex_too_long_for_a_page_can_break():
    assert r"\begin{table}" in markup.as_latex([named("a")])
    long = markup.as_latex([named(*"a" * 100)])
    assert (long.count(r"\begin{table}"), long.count(r"\toprule"), long.count("a \\")) == (
        0,
        2,
        100,
    )


def test_a_model_that_lacks_rows_is_tested_on_those_that_it_has(write):
    head, rows = "label,model_a,model_b,reader,site,split\n", list(patients())
    lacking = write(head + "1,,0.9,1,x,test\n" * 3 + "".join(rows), "lacking.csv")
    options = {"table": "against=model_b", "drop_missing": True, "keep_partial": True}
    found = (study.results(load(f, **options)) for f in (lacking, write(head + "".join(rows))))
    partial, whole = (next(r.p for r in results if r.arm.name == "model_a") for results in found)
    assert partial == pytest.approx(whole)


@pytest.mark.parametrize("review", [None, 0.3])
def test_the_note_says_what_counts_as_flagged_only_with_a_review_band(file, review):
    _, table = shown(load(file, review=review))
    assert table.note.count("only blocked rows") == bool(review)
