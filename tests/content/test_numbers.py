"""Numbers and names read as a person would write them."""

import re

import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.api import unwrap
from prgui.content import numbers, wording
from prgui.content.quoting import quoted
from prgui.content.report import document
from prgui.core import findings
from prgui.core.curves.counts import Counts
from prgui.core.decisions.resampling import Outlook


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (numbers.decimal, 5451.545, "5,452"),
        (numbers.decimal, 136.36, "136.4"),
        (numbers.decimal, 3e-8, "0.00000003"),
        (numbers.count, 3.3e-7, "0.00000033"),
        (numbers.expected, 50_000 / 3, "16,667"),
        (numbers.money, 2e12, "2,000,000,000,000"),
        (numbers.short, 1e-5, "0.00001"),
        (numbers.exact_percent, 1e-7, "0.00001%"),
        (numbers.threshold, 7.295e-05, "0.00007295"),
        (numbers.interval, (0.000011, 0.000014), "0.000011–0.000014"),
        (numbers.interval, (0.5, 0.5), "0.500–0.500"),
    ],
)
def test_a_number_has_no_exponent_and_no_needless_digits(write, value, text):
    assert write(value) == text


@pytest.mark.parametrize(
    ("spread", "said"),
    [
        ((0.999991, 0.999997), "between 0.99999 and 1."),
        ((9_782_261, 9_912_000), "between 9,782,000 and 9,912,000."),
        ((0.4, 0.4), "would mostly be 0.4."),
    ],
)
def test_the_ends_of_a_range_differ(spread, said):
    analysis = unwrap(prgui.compare([1, 0], {"m": [0.9, 0.1]}))
    outlook = Outlook(Counts(0.5, 0.5, 0.5, 0.5), spread, 20)
    assert wording.outlook_sentence(analysis.point(analysis.entries[0]), outlook).endswith(said)


def test_a_long_name_loses_whole_words_and_keeps_its_end():
    name = "gradient_boosting_with_all_the_features_and_tuned_learning_rate_v2_score"
    assert quoted(name) == '"gradient_boosting_with_all_the_features_and_…rate_v2_score"'


@pytest.mark.parametrize("options", [{"pick": "top=5"}, {"volume": 50, "review": "top=9"}])
def test_clusters_that_are_judged_are_not_counted_as_rows(options):
    rng = np.random.default_rng(0)
    label = np.arange(120) < 40
    table = pd.DataFrame({"label": label, "s": rng.normal(label), "who": np.arange(120) // 4})
    analysis = unwrap(prgui.load(table, score="s", cluster="who", per_cluster="max", **options))
    report = document.build(analysis, findings.find(analysis, resample=False), [], None)
    text = str([section.blocks for section in report.sections[:-2]])
    assert "30 clusters" in text and not re.search(r"(\d|file's) rows", text)
