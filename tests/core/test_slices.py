import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

import prgui
from prgui.core.uncertainty.fisher import odd_slices


def slow_odd_slices(pools):
    live = [{i: cell for i, cell in enumerate(zip(*p, strict=True)) if cell[1]} for p in pools]
    while True:
        tests = []
        for k, pool in enumerate(live):
            hits, trials = (sum(cell[side] for cell in pool.values()) for side in (0, 1))
            for i, (x, n) in pool.items() if len(pool) > 1 else ():
                chances = hypergeom.pmf(np.arange(n + 1), trials, hits, n)
                p = chances[x] + 2 * min(chances[:x].sum(), chances[x + 1 :].sum())
                tests.append((math.log(p), n, k, i))
        if not tests or min(tests)[0] > math.log(0.05 / len(tests)):
            return
        _, k, i = min(test[1:] for test in tests if test[0] <= min(tests)[0] + 1e-6)
        yield k, i
        del live[k][i]


@pytest.mark.parametrize("size", [8, 60, 2000])
def test_the_odd_slices_are_those_of_summing_every_table(size):
    rng, flagged = np.random.default_rng(size), 0
    for _ in range(25):
        trials = [rng.integers(size, size=rng.integers(1, 6)) for _ in range(3)]
        rates = [(0.3 + rng.normal(size=len(n)) / size**0.5).clip(0, 1) for n in trials]
        pools = [(rng.binomial(n, rate), n) for n, rate in zip(trials, rates, strict=True)]
        found = list(odd_slices([(x.astype(float), n.astype(float)) for x, n in pools]))
        assert found == list(slow_odd_slices(pools))
        flagged += len(found)
    assert flagged > 5


def sites(caught, copies=1):
    """Twenty positives and twenty negatives at each site, each a patient with `copies` rows."""
    rows = [
        (site, f"{site}{label}{k}", label, 0.9 if label and k < hits else 0.1)
        for site, hits in caught.items()
        for label in (0, 1)
        for k in range(20)
    ]
    return pd.DataFrame(rows * copies, columns=["site", "patient", "label", "score"])


@pytest.fixture
def judge(write):
    def judge(table, **options):
        path = write(table.to_csv(index=False))
        return prgui.load(path, threshold=0.5, **options).to_dict()["models"][0]

    return judge


def odd(model):
    return {group["group"]: group["differs"] for group in model["groups"] if group["differs"]}


def test_one_bad_slice_does_not_make_its_neighbours_odd(judge):
    model = judge(sites({"a": 18, "b": 18, "c": 1}, copies=5), group="site")
    assert odd(model) == {"c": ["recall"]}
    assert "where site is c: recall is 5.0%, against a usual 90%" in model["slice_verdict"]


def test_copies_of_a_patient_are_no_more_evidence_than_one(judge):
    table = sites({"a": 16, "b": 16, "c": 11}, copies=10)
    alone, clustered = judge(table, group="site"), judge(table, group="site", cluster="patient")
    assert (odd(alone), odd(clustered)) == ({"c": ["recall"]}, {})
    low, high = clustered["groups"][2]["recall_ci"]
    assert high - low > 0.39  # Wilson's for 11 of 20 is 0.342 to 0.742.


def test_a_count_is_evidence_and_a_weight_is_not(judge):
    table = sites({"a": 16, "b": 16, "c": 11})
    assert odd(judge(table.assign(w=10), group="site", weight="w")) == {}
    counts = table.assign(pos=10 * table.label, neg=10 - 10 * table.label).drop(columns="label")
    assert odd(judge(counts, group="site", counts=["pos", "neg"])) == {"c": ["recall"]}


def test_weighted_clusters_are_said_to_be_untested(judge):
    table = sites({"a": 20, "b": 0}, copies=2).assign(w=lambda t: 1 + t.index % 2)
    model = judge(table, group="site", weight="w", cluster="patient")
    assert [group["differs"] for group in model["groups"]] == [None, None]
    assert "not tested" in model["slice_verdict"]


def dated(days):
    return pd.DataFrame({"label": np.arange(len(days)) % 2, "score": 0.7, "at": days})


@pytest.mark.parametrize(
    ("every", "periods"),
    [
        ("day", {"1969-12-28": 1, "1969-12-31": 1, "2026-03-01": 1, "2026-03-02": 1}),
        ("week", {"1969-12-22": 1, "1969-12-29": 1, "2026-02-23": 1, "2026-03-02": 1}),
        ("month", {"1969-12-01": 2, "2026-03-01": 2}),
        ("year", {"1969-01-01": 2, "2026-01-01": 2}),
    ],
)
def test_a_period_is_named_by_its_first_day_and_weeks_start_on_monday(judge, every, periods):
    days = ["2026-03-01 23:59", "2026-03-02 00:00", "1969-12-31 23:59", "1969-12-28 12:00"]
    model = judge(dated(days), time="at", every=every)
    assert [(p["period"], p["n"]) for p in model["periods"]] == list(periods.items())


@pytest.mark.parametrize(
    ("days", "every"), [(3, "day"), (40, "day"), (90, "week"), (1300, "month"), (3000, "year")]
)
def test_the_default_step_gives_a_readable_number_of_periods(judge, days, every):
    assert judge(dated(pd.date_range("2020-01-01", periods=days)), time="at")["every"] == every


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["--every", "week"], "--time"),
        (["--time", "at", "--every", "hour"], '"day"'),
        (["--time", "at", "--every", "day"], "longer step"),
        (["--figure", "groups"], "--group"),
        (["--figure", "time"], "--time"),
    ],
)
def test_periods_that_cannot_be_made_are_refused_with_a_cure(write, run, tmp_path, arguments, cure):
    path = write(dated(pd.date_range("2020-01-01", periods=2001)).to_csv(index=False))
    code, _, errors = run(
        "report", path, *arguments, "-o", tmp_path / "a.json", "-o", tmp_path / "a.svg"
    )
    assert code == 2 and cure in errors


def test_the_step_is_saved_and_is_in_the_reports_command(write, tmp_path):
    path = write(dated(pd.date_range("2020-01-01", periods=30)).to_csv(index=False))
    analysis = prgui.load(path, time="at", every="week")
    for name in ("a.prgui", "a.html"):
        prgui.report(analysis, tmp_path / name)
    assert prgui.load(tmp_path / "a.prgui").to_dict()["models"] == analysis.to_dict()["models"]
    assert "--every week" in (tmp_path / "a.html").read_text("utf-8")


def test_a_report_of_many_groups_shows_the_odd_one_and_says_what_it_leaves_out(write, tmp_path):
    table = sites({**{f"s{k}": 18 for k in range(99)}, "z<b>": 0})
    prgui.report(prgui.load(write(table.to_csv(index=False)), group="site"), tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "where site is z&lt;b&gt;" in page and "z<b>" not in page
    assert "Only 60 of 100 are shown" in page


@pytest.mark.parametrize("labels", ["000", "111", "011", "100"])
@pytest.mark.parametrize("pick", ["f1", "precision=0.9"])
def test_slices_without_a_class_or_a_threshold_are_still_drawn(write, tmp_path, labels, pick):
    table = dated(["2026-01-01", "2026-01-01", "2026-06-01"]).assign(label=[*labels], g=[*"aab"])
    analysis = prgui.load(
        write(table.to_csv(index=False)), label="label", score="score",
        group="g", time="at", pick=pick,
    )  # fmt: skip
    for figure, words in (("groups", "Recall"), ("time", "Prevalence")):
        prgui.report(analysis, tmp_path / "a.svg", figure=figure)
        assert words in (tmp_path / "a.svg").read_text("utf-8")
