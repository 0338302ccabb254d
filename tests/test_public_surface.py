"""What is promised for good. Add to these lists; never take from them."""

import inspect
import re
from pathlib import Path

import pytest

import prgui
from prgui.content.figures.named import PICTURES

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
MONEY = "amount_caught amount_missed amount_recall cost cost_flagging_nothing"
AVERAGES = "name macro_ap weighted_ap micro_ap"
JSON = {
    "": """schema models comparisons verdict recommended requirements goal assumptions sources
        warnings decisions point_comparisons multiclass averages detection max_fpr""",
    "models": f"""name rank class macro_ap source standing n positives prevalence ap ap_ci roc_auc
        roc_auc_ci roc_auc_delong_ci partial_roc_auc clusters trapezoid_area direction goal
        threshold_from tuned_on tuned_where tuned_n goal_missed expected review before changes
        mean_group_ap groups periods every slice_verdict calibration false_alarms_per_picture
        {POINT} {MONEY} amount_recall_ci cost_ci""",
    "before": f"""file n positives prevalence prevalence_ci assumed_prevalence ap ap_ci roc_auc
        roc_auc_ci {MONEY} {re.sub("lr_[a-z]+_ci", "", POINT)}""",
    "changes": "figure before now p p_holm beyond_chance",
    "review": "threshold rows positives expected_rows expected_positives",
    "calibration": """verdict brier ece ece_noise observed_expected observed_expected_ci intercept
        intercept_ci slope slope_ci""",
    "expected": "volume tp fp fn tn amount_caught amount_missed cost cost_ci cost_flagging_nothing",
    "groups": f"group column false_alarms_per_picture {SLICE}",
    "periods": f"period {SLICE}",
    "comparisons": """a b paired paired_by shared_rows
        ap_diff ap_diff_ci ap_p ap_p_holm roc_auc_diff
        roc_auc_diff_ci roc_auc_p roc_auc_p_holm""",
    "decisions": f"name {POINT.removeprefix('threshold')} {MONEY} amount_recall_ci cost_ci",
    "point_comparisons": """a b result recall_diff recall_diff_ci recall_p specificity_diff
        specificity_diff_ci specificity_p""",
    "multiclass": f"{AVERAGES} classes confusion accuracy",
    "averages": AVERAGES,
    "detection": "name iou pictures coco_map coco_map50 coco_map75",
    "requirements": "text value met class",
    "goal": "pick guarantee",
    "assumptions": "prevalence volume",
    "sources": "file sha256 reading scores rows_used rows_left_out",
    "scores": "column label positive direction",
    "warnings": "code message models",
}
WARNINGS = """one_class reversed at_chance hard_predictions few_positives budget_in_tie
    amount_as_weight goal_not_met goal_missed tuned_on_one_class cluster_on_both_sides split_column
    rows_dropped different_rows different_prevalence one_vs_rest score_rebuilt label_guessed
    unused_column too_good softmax_applied top_class_only class_without_score
    class_without_positives uncertain_pairing one_cluster review_empty review_not_met review_missed
    no_intervals repeated_rows boxes_do_not_match pictures_without_detections changed_since_saved
    unlike_saved beyond_limit threshold_past_limit groups_alike"""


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
    found = {}

    def walk(name, value):
        if isinstance(value, list):
            for item in value:
                walk(name, item)
        elif isinstance(value, dict):
            found.setdefault(name, set()).update(value)
            for key, inner in value.items():
                walk(key, inner)

    for path in (Path(__file__).parent / "data").glob("*.prgui"):
        walk("", prgui.load(path).to_dict())
    classes = write("truth,cat,dog,fox\ncat,.8,.1,.1\ndog,.2,.7,.1\nfox,.3,.3,.4\n")
    walk("", evaluate(classes, "--require", "recall>=0.1"))
    assert found == {name: set(keys.split()) for name, keys in JSON.items()}


def test_the_warning_codes(pytestconfig):
    root = pytestconfig.rootpath
    source = "".join(path.read_text("utf-8") for path in (root / "prgui").rglob("*.py"))
    manual = (root / "docs" / "reference.md").read_text("utf-8")
    listed = manual.partition("Warning codes:")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", listed)) == set(WARNINGS.split())
    assert [code for code in WARNINGS.split() if f'"{code}"' not in source] == []
