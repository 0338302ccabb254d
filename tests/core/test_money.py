"""Amounts, the least loss and the total cost, against sums taken row by row."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.core.uncertainty.stats import Z, student
from tests import reference

# By hand, at 10 a review: flagging down to 0.9, 0.7, 0.5 and 0.3 costs 515, 530, 50 and 70.
SMALL = """label,score,amount
1,0.9,100
0,0.8,40
1,0.7,5
0,0.6,20
1,0.5,500
0,0.4,10
1,0.3,0
0,0.2,60
"""


@pytest.fixture
def write(tmp_path):
    def written(table, name="rows.csv"):
        text = table if isinstance(table, str) else table.to_csv(index=False)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


def rows(seed, n=60):
    rng = np.random.default_rng(seed)
    label = np.append([0, 1, 1], rng.random(n - 3) < 0.35).astype(int)
    return pd.DataFrame({
        "label": label, "score": (rng.normal(size=n) + label).round(1),
        "amount": rng.lognormal(3, 1.5, n).round(2), "w": rng.uniform(0.2, 3, n).round(2),
        "who": rng.integers(0, 15, n),
    })  # fmt: skip


def model(path, **options):
    options = options if "low_score" in options else {"score": "score", **options}
    return prgui.load(path, label="label", **options).to_dict()["models"][0]


def row_costs(table, flags, review, share):
    return np.where(
        flags, review + share * table.amount * (1 - table.label), table.amount * table.label
    )


def gamma(mean, variance, z):
    shape = mean**2 / variance
    return mean * (1 - 1 / (9 * shape) + z / math.sqrt(9 * shape)) ** 3


def test_the_least_loss_of_a_small_file_is_as_worked_by_hand(write):
    found = model(write(SMALL), amount="amount", pick="loss=10")
    assert (found["threshold"], found["cost"], found["cost_flagging_nothing"]) == (0.5, 50, 605)
    assert (found["amount_caught"], found["amount_missed"], found["tp"]) == (605, 0, 3)


def test_nothing_is_flagged_where_reviews_cost_more_than_they_save(write):
    found = model(write(SMALL), amount="amount", pick="loss=200")
    assert (found["threshold"], found["cost"], found["amount_recall"]) == (None, 605, 0)


def test_a_goal_of_cost_prices_a_threshold_that_is_given(write):
    found = model(write(SMALL), amount="amount", pick="loss=10:0.5", threshold=0.7)
    assert found["cost"] == 3 * 10 + 0.5 * 40 + 500
    assert model(write(SMALL), pick="cost=1:9", threshold=0.7)["cost"] == 1 + 2 * 9


def test_amounts_leave_every_other_figure_alone(write):
    path = write(rows(0))
    plain, priced = model(path), model(path, amount="amount")
    assert {key: priced[key] for key in plain} == plain
    assert not [key for key in plain if key.startswith(("amount", "cost"))]


@pytest.mark.parametrize("seed", range(24))
def test_the_least_loss_is_that_of_trying_every_distinct_score(write, seed):
    table, low, weighted, assumed = rows(seed), seed % 2, seed % 3 == 0, seed % 4 > 1
    weights = table.w.to_numpy() if weighted else np.ones(len(table))
    if assumed:
        own = np.where(table.label, weights @ table.label, weights @ (1 - table.label))
        weights = 500 * weights / own * np.where(table.label, 0.1, 0.9)
    cuts = [math.inf, *sorted(set(table.score), reverse=True)]
    totals = [weights @ row_costs(table, table.score >= cut, 8, 0.1) for cut in cuts]
    best = cuts[np.argmin(totals)]
    found = model(
        write(table.assign(score=-table.score) if low else table), amount="amount",
        pick="loss=8:0.1", weight="w" if weighted else None,
        **{"low_score": "score"} if low else {},
        **{"prevalence": 0.1, "volume": 500} if assumed else {},
    )  # fmt: skip
    assert found["threshold"] == (None if best == math.inf else -best if low else best)
    money = found["expected"] if assumed else found
    assert (money["cost"], money["cost_flagging_nothing"]) == pytest.approx(
        (min(totals), totals[0])
    )
    stakes = weights * table.amount * table.label
    assert money["amount_caught"] == pytest.approx(stakes[table.score >= best].sum())
    assert money["amount_missed"] == pytest.approx(stakes[table.score < best].sum())
    each = weights * row_costs(table, table.score >= best, 8, 0.1)
    assert money["cost_ci"][0] == pytest.approx(gamma(each.sum(), each @ each, -Z))


def test_the_upper_end_of_the_cost_allows_for_one_more_miss_of_the_largest_amount(write):
    found = model(write(SMALL), amount="amount", pick="loss=10")
    assert found["cost_ci"] == pytest.approx([gamma(50, 500, -Z), gamma(550, 500 + 500**2, Z)])


@pytest.mark.parametrize("role", [{}, {"weight": "w"}, {"cluster": "who"}])
@pytest.mark.parametrize("seed", range(4))
def test_the_share_of_the_amount_has_wilsons_interval_on_what_the_units_are_worth(
    write, seed, role
):
    table = rows(seed)
    stakes = table.amount * table.label * (table.w if "weight" in role else 1)
    units = table.who if "cluster" in role else table.index
    whole, caught = (s.groupby(units).sum() for s in (stakes, stakes * (table.score >= 0.8)))
    share, worth = caught.sum() / whole.sum(), whole.sum() ** 2 / (whole**2).sum()
    variance = ((caught - share * whole) ** 2).sum() / whole.sum() ** 2
    trials = min(worth, share * (1 - share) / variance) * (Z / student(worth - 1)) ** 2
    found = model(write(table), amount="amount", threshold=0.8, **role)
    assert found["amount_recall_ci"] == pytest.approx(reference.wilson(share, trials))


def test_a_table_of_counts_has_the_money_of_its_rows(write):
    counted = pd.DataFrame({"score": [0.9, 0.5, 0.1], "pos": [5, 3, 1], "neg": [1, 4, 30]})
    counted["amount"] = [20, 70, 3]
    lines = (
        counted.loc[counted.index.repeat(counted[c])].assign(label=int(c == "pos"))
        for c in ("pos", "neg")
    )
    options = {"score": "score", "amount": "amount", "pick": "loss=2:0.1"}
    ours = prgui.load(write(counted, "counts.csv"), counts=["pos", "neg"], **options).point(
        "counts"
    )
    theirs = prgui.load(write(pd.concat(lines)), label="label", **options).point("rows")
    for key in ("cost", "cost_ci", "amount_caught", "amount_recall_ci"):
        assert getattr(ours, key) == pytest.approx(getattr(theirs, key))


def test_clusters_leave_the_cost_no_interval_unless_each_is_judged_with_its_sum(write):
    table, options = rows(1), {"amount": "amount", "cluster": "who", "pick": "loss=8"}
    assert model(write(table), **options)["cost_ci"] is None
    merged, sums = model(write(table), per_cluster="max", **options), table.groupby("who").sum()
    assert merged["cost_flagging_nothing"] == pytest.approx(sums.amount[sums.label > 0].sum())
    assert merged["cost_ci"][0] < merged["cost"] < merged["cost_ci"][1]


def test_a_threshold_that_was_tuned_elsewhere_is_priced_on_the_judged_rows(write):
    table, options = rows(2, 200), {"amount": "amount", "pick": "loss=8"}
    early, late = table[table.who < 7], table[table.who >= 7]
    threshold = model(write(early, "early.csv"), **options)["threshold"]
    found = model(write(table), tune_where="who<7", **options)
    assert found["threshold"] == threshold
    assert found["cost"] == pytest.approx(row_costs(late, late.score >= threshold, 8, 0).sum())


def test_the_cheapest_model_is_recommended_and_the_verdict_says_that_it_is_not_the_best(write):
    table = pd.DataFrame({
        "label": [1, 1, 1, 0, 0, 0], "amount": [1, 1, 900, 5, 5, 5],
        "sharp": [6, 5, 1, 4, 3, 2], "rich": [1, 2, 6, 5, 4, 3],
    })  # fmt: skip
    analysis = prgui.load(write(table), score=["sharp", "rich"], amount="amount", pick="loss=10")
    assert analysis.to_dict()["recommended"] == "rich"
    assert (analysis.point("sharp").cost, analysis["rich"].at(6).cost) == (60, 12)
    prgui.report(analysis, page := write("", "report.html"))
    assert "in 6 rows, rich costs 12 where sharp costs 60" in page.read_text("utf-8")


@pytest.mark.parametrize("role", ["group", "bands", "score"])
def test_the_amount_may_have_another_role_as_well(write, role):
    found = model(write(SMALL), amount="amount", threshold=0, **{role: "amount"})
    assert found["amount_caught"] == 605
    assert role == "score" or sum(group["n"] for group in found["groups"]) == 8


@pytest.mark.parametrize(
    ("cell", "told", "cure"),
    [
        ("-40", "where='amount>=0'", {"where": "amount>=0"}),
        ("", "drop_missing=True", {"drop_missing": True}),
    ],
)
def test_a_bad_amount_names_its_line_and_a_cure_that_works(write, cell, told, cure):
    path = write(SMALL.replace("0.8,40", f"0.8,{cell}"))
    with pytest.raises(prgui.InputError, match=f"line 3.*{told}"):
        model(path, amount="amount")
    assert model(path, amount="amount", **cure)["n"] == 7


def test_an_infinite_amount_is_refused(write):
    with pytest.raises(prgui.InputError, match="line 3"):
        model(write(SMALL.replace("0.8,40", "0.8,inf")), amount="amount")


def test_the_least_loss_asks_for_amounts(write):
    with pytest.raises(prgui.InputError, match=r"amount[=`]"):
        model(write(SMALL), pick="loss=8")


def test_money_given_as_a_weight_is_told(write):
    warnings = prgui.load(write(SMALL), weight="amount").to_dict()["warnings"]
    [told] = [w["message"] for w in warnings if w["code"] == "amount_as_weight"]
    assert "--amount amount" in told


def test_a_report_says_that_the_cost_leaves_the_review_band_out(write):
    analysis = prgui.load(write(SMALL), amount="amount", pick="loss=10", review="top=2")
    prgui.report(analysis, page := write("", "report.html"))
    assert analysis.point("rows").cost == 50
    assert "The money counts blocked rows as flagged" in page.read_text("utf-8")


def test_the_sheets_hold_the_money_to_expect(write, tmp_path):
    analysis = prgui.load(write(SMALL), amount="amount", pick="loss=10", volume=80)
    for name, read in (
        ("out.csv", pd.read_csv),
        ("out.xlsx", partial(pd.read_excel, sheet_name="Operating points", engine="calamine")),
    ):
        prgui.report(analysis, tmp_path / name)
        [row] = read(tmp_path / name).itertuples()
        assert (row.cost, row.expected_cost) == (50, 500)
        assert row.expected_cost_ci_high == pytest.approx(10 * row.cost_ci_high)


def test_a_saved_analysis_keeps_its_money(write, tmp_path):
    analysis = prgui.load(write(rows(3)), score="score", amount="amount", pick="loss=8:0.1")
    prgui.report(analysis, tmp_path / "kept.prgui")
    assert prgui.load(tmp_path / "kept.prgui").to_dict()["models"] == analysis.to_dict()["models"]


def priced(tmp_path, *amounts):
    rows = {"label": [1, 1, 0, 0], "score": [0.9, 0.2, 0.5, 0.1], "amount": amounts}
    pd.DataFrame(rows).to_csv(path := tmp_path / "priced.csv", index=False)
    return path


@pytest.mark.parametrize(
    "amounts",
    [
        ("$1,447.50", "$20.25", "$3", "4"),
        ("1.447,50 €", "20,25\u00a0€", "3 €", "4,00 €"),
        ("R$ 1.447,50", "R$ 20,25", "R$ 3,00", "R$ 4,00"),
        ("￥1447.5", "¥20.25", "¥3", "¥4"),
    ],
)
def test_amounts_may_have_the_sign_of_their_currency(tmp_path, amounts):
    found = model(priced(tmp_path, *amounts), amount="amount", threshold=0.7)
    assert (found["amount_caught"], found["amount_missed"]) == (1447.5, 20.25)


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ("€5", "another currency"),
        ("C$5", "another currency"),
        ("-$5", "from 0"),
        ("($5)", "from 0"),
    ],
)
def test_a_second_currency_or_a_refund_is_refused_by_its_line(tmp_path, cell, told):
    with pytest.raises(prgui.InputError, match=f"(?i)line 3.*{told}"):
        model(priced(tmp_path, "$1", cell, "$3", "$4"), amount="amount")


def test_a_filter_compares_amounts_that_have_a_sign(tmp_path):
    path = priced(tmp_path, "$1,447.50", "-$5", "$3", "$4")
    assert model(path, amount="amount", where=["amount>=0"])["n"] == 3
