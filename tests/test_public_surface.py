"""What is promised for good. Add to these lists; never take from them."""

import inspect
import re

import pytest

import prgui
from prgui.content.figures.views import PICTURES

GOAL = "threshold=None pick=None guarantee=None prevalence=None volume=None"
SIGNATURES = {
    prgui.evaluate: "y_true y_score pos_label=None sample_weight=None cluster=None",
    prgui.compare: f"y_true y_scores pos_label=None sample_weight=None cluster=None "
    f"{GOAL} review=None",
    prgui.load: "*files label=None positive=None score=None low_score=None weight=None id=None "
    "group=None model=None labels=None counts=None sheet=None ignore=None drop_missing=False "
    "keep_partial=False where=None join=None encoding=None date_order=None per_cluster=None "
    "threshold=None pick=None tune_on=None tune_where=None like=None "
    "guarantee=None prevalence=None volume=None every=None require=None review=None "
    "max_fpr=None vocabulary=None table=None pick_for=None iou=None **roles",
    prgui.report: "analysis path title=None notes=None paper='A4' figure='pr' figure_size=None "
    "figure_model=None figure_style=None page_for=None only_thresholds=False lang=None",
    prgui.show: "analysis=None",
    prgui.Curve.at: "self threshold",
    prgui.Curve.pick: "self rule='f1' guarantee=None",
    prgui.Analysis.point: "self name",
}
FLAGS = """--help --version --demo --label --score --low-score --model --ignore --positive --weight
    --id --group --labels --counts --sheet --drop-missing --threshold --pick --tune-on --guarantee
    --prevalence --volume --tune-where --like --keep-partial --where --join --encoding
    --amount --decision --bands --time --cluster --per-cluster --date-order --every --require
    --review --max-fpr --vocabulary --table --pick-for --iou --lang"""
RULES = """f1 fbeta=B mcc youden sum corner recall=R precision=Q specificity=S top=K top=P% cost=A:B
    loss=A[:R] match=NAME"""
POINT = """threshold tp fp fn tn precision precision_ci recall recall_ci f1 f1_ci specificity
    specificity_ci fpr fpr_ci mcc flagged_share flagged_share_ci accuracy accuracy_ci
    baseline_accuracy npv npv_ci balanced_accuracy lift
    lr_positive lr_positive_ci lr_negative lr_negative_ci"""
SLICE = """n positives prevalence ap ap_ci roc_auc roc_auc_ci tp fp fn tn precision precision_ci
    recall recall_ci fpr fpr_ci differs caveat"""
JSON = {
    "": "schema models comparisons verdict requirements goal assumptions sources warnings",
    "models": f"""name rank class macro_ap source standing n positives prevalence ap ap_ci roc_auc
        roc_auc_ci roc_auc_delong_ci clusters
        trapezoid_area direction threshold_from tuned_on expected mean_group_ap groups
        periods every slice_verdict calibration {POINT}""",
    "calibration": """verdict brier ece ece_noise observed_expected observed_expected_ci intercept
        intercept_ci slope slope_ci""",
    "expected": "volume tp fp fn tn",
    "groups": f"group column {SLICE}",
    "periods": f"period {SLICE}",
    "comparisons": """a b paired paired_by shared_rows
        ap_diff ap_diff_ci ap_p ap_p_holm roc_auc_diff
        roc_auc_diff_ci roc_auc_p roc_auc_p_holm""",
    "decisions": f"name {POINT.removeprefix('threshold')}",
    "point_comparisons": """a b result recall_diff recall_diff_ci recall_p specificity_diff
        specificity_diff_ci specificity_p""",
    "goal": "pick guarantee",
    "assumptions": "prevalence volume",
    "sources": "file sha256 reading scores rows_used rows_left_out",
    "scores": "column label positive direction",
    "warnings": "code message models",
}


def test_the_names():
    def public(kind):
        return {name for name in vars(kind) if not name.startswith("_")}

    assert set(prgui.__all__) == {
        "Analysis",
        "Curve",
        "InputError",
        "Point",
        "compare",
        "evaluate",
        "load",
        "report",
        "show",
    }
    assert public(prgui.Curve) == {
        "ap",
        "ap_ci",
        "roc_auc",
        "roc_auc_ci",
        "trapezoid_area",
        "at",
        "pick",
        "table",
    }
    assert public(prgui.Analysis) == {"point", "to_dict"}
    assert public(prgui.evaluate([0, 1], [0, 1]).at(1)) >= {*POINT.split(), "shortfall"}


@pytest.mark.parametrize("function", SIGNATURES)
def test_the_arguments(function):
    parameters = inspect.signature(function).parameters.values()
    assert " ".join(str(p.replace(annotation=p.empty)) for p in parameters) == SIGNATURES[function]


@pytest.mark.parametrize(
    ("command", "own"),
    [
        ("eval", "--json"),
        (
            "report",
            "--output --title --notes --paper --figure --figure-size --figure-model "
            "--figure-style --page-for --only-thresholds",
        ),
    ],
)
def test_the_flags(command, own, run, capsys):
    with pytest.raises(SystemExit):
        run(command, "--help")
    text = capsys.readouterr().out
    assert set(re.findall(r"^  (?:-\w(?: OUT)?, )?(--[\w-]+)", text, re.M)) == {
        *FLAGS.split(),
        *own.split(),
    }
    assert all(rule in text for rule in RULES.split())
    assert command == "eval" or all(key in text for key in PICTURES)


def test_the_json_keys(write, evaluate):
    rows = "truth,cat,dog,fox,fold\n" + "cat,.8,.1,.1,1\ndog,.2,.7,.1,1\nfox,.3,.3,.4,2\n" * 2
    found = {}

    def walk(name, value):
        if isinstance(value, list):
            for item in value:
                walk(name, item)
        elif isinstance(value, dict):
            found.setdefault(name, set()).update(value)
            for key, inner in value.items():
                walk(key, inner)

    walk(
        "", evaluate(write(rows, "a.csv"), write(rows, "b.csv"), "--group", "fold", "--volume", 10)
    )
    dated = write("label,score,day\n1,.9,2026-03-01\n0,.1,2026-03-02\n")
    walk("", evaluate(dated, "--time", "day"))
    ruled = write("label,score,rule\n1,.9,yes\n0,.1,no\n")
    walk("", evaluate(ruled, "--decision", "rule"))
    for name, keys in JSON.items():
        assert found[name] >= set(keys.split())
