"""Requirements on the recommended model, from the command, a program and a saved file."""

import json

import pytest

import prgui
from prgui.api import unwrap
from prgui.content.command import command
from prgui.content.gate import figures_in
from prgui.content.report.requirable import figure_names
from tests.prompt import words_of

# At 0.5, "good" catches 3 of the 4 positives, with 1 false alarm among the 6 negatives.
ROWS = """label,good_score,poor_score,site
1,.9,.2,a
1,.8,.9,b
1,.7,.3,a
1,.3,.6,b
0,.6,.8,a
0,.4,.7,b
0,.2,.1,a
0,.2,.4,b
0,.1,.5,a
0,.1,.3,b
"""
WILSON_LOW_OF_3_IN_4 = 0.300642


@pytest.fixture
def file(write):
    return write(ROWS)


def gate(run, file, *conditions, options=("--threshold", 0.5)):
    required = [part for text in conditions for part in ("--require", text)]
    code, output, errors = run("eval", file, *options, *required, "--json")
    return code, json.loads(output)["requirements"], errors


@pytest.mark.parametrize(
    ("text", "value", "met"),
    [
        ("recall>=0.75", 0.75, True),
        ("recall > 75%", 0.75, False),
        ("Recall≥.7", 0.75, True),
        ("fp<=1", 1, True),
        ("fpr<0.1", 1 / 6, False),
        ("recall_low>=0.3", WILSON_LOW_OF_3_IN_4, True),
        ("recall_ci_low>=0.5", WILSON_LOW_OF_3_IN_4, False),
        ("ap>0.9", (1 + 1 + 1 + 4 / 6) / 4, True),
    ],
)
def test_a_requirement_is_held_against_the_recommended_model(run, file, text, value, met):
    code, found, errors = gate(run, file, text)
    assert found == [{"text": text, "value": pytest.approx(value, abs=1e-6), "met": met}]
    assert (code, bool(errors)) == (int(not met), not met)


def test_a_miss_says_by_how_much_even_if_it_is_narrow(run, file):
    errors = gate(run, file, "recall>=0.9", "fp<1", "fpr<=0.166666", "tp>=1")[2]
    assert "good_score fails 3 of 4 requirements" in errors
    assert "recall is 0.75, which is 0.15 too low" in errors
    assert "fp is exactly 1" in errors
    assert "fpr is 0.16666667, which is 0.00000067 too high" in errors


def test_nested_figures_and_those_of_slices_can_be_required(run, file):
    options = "--threshold", 0.5, "--volume", 100, "--group", "site"
    found = gate(run, file, "expected.fp<=10", "mean_group_ap>0", options=options)[1]
    assert [each["value"] for each in found] == pytest.approx([10, (1 + 5 / 6) / 2])


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("precision>=0", ("--threshold", 2), "precision is undefined"),
        ("macro_ap>=0", (), "gives no macro_ap"),
        (
            "ap>=0",
            ("--score", "poor_score", "--pick", "recall=.99", "--guarantee", 0.9),
            "No model",
        ),
    ],
)
def test_what_cannot_be_judged_is_not_met(run, file, text, options, reason):
    code, found, errors = gate(run, file, text, options=options)
    assert (code, found) == (1, [{"text": text, "value": None, "met": False}])
    assert reason in errors


def test_every_class_must_meet_it(run, write):
    rows = "truth,cat,dog,fox\ncat,.8,.1,.1\ndog,.2,.7,.1\nfox,.3,.3,.4\nfox,.1,.1,.8\n"
    found = gate(run, write(rows), "recall>=0.9")[1]
    assert found == [{"text": "recall>=0.9", "value": 0.5, "met": False, "class": "fox"}]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("recal>=0.9", 'Did you mean "recall"'),
        ("sensitivity_low>=0.9", 'Did you mean "recall_low"'),
        ("xyz>1", '"flagged_share"'),
        ("fpr<=5", "such as 90%"),
        ("recall", "put it in quotes"),
        ("recall=0.9", "is no requirement"),
        ("recall>=nan", "is no requirement"),
    ],
)
def test_a_bad_requirement_is_refused_before_the_file_is_opened(run, text, said):
    code, output, errors = run("eval", "absent.csv", "--require", text)
    assert (code, output) == (2, "")
    assert said in errors


def test_every_number_of_a_models_json_can_be_required(evaluate, file):
    options = "--group", "site", "--cluster", "site", "--volume", 9, "--tune-on", file
    options += "--amount", "poor_score", "--pick", "loss=1", "--review", 0.05
    assert set(figures_in(evaluate(file, *options)["models"][0])) <= set(figure_names())


def test_reports_are_written_though_it_fails_and_the_saved_file_keeps_it(run, file, tmp_path):
    page, saved = tmp_path / "report.html", tmp_path / "a.prgui"
    asked = file, "--threshold", 0.5, "--require", "recall>=0.9"
    assert run("report", *asked, "-o", page, "-o", saved)[0] == 1
    assert "which is 0.15 too low" in page.read_text("utf-8")
    assert run("eval", saved)[0] == 1
    assert run("eval", saved, "--require", "recall>=0.5")[0] == 0
    assert prgui.load(saved, require=[]).to_dict()["requirements"] == []


def test_a_program_is_told_and_the_reports_command_repeats_it(file):
    analysis = prgui.load(file, threshold=0.5, require="recall>=0.9")
    assert analysis.to_dict()["requirements"][0]["met"] is False
    assert words_of(command(unwrap(analysis), [], None)[1])[-2:] == ["--require", "recall>=0.9"]
