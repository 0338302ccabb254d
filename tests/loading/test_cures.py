"""Every cure that a question offers leads to an open file."""

import numpy as np
import pytest

from prgui.content.messages.cures import button_text
from prgui.core.data.options import Options
from prgui.core.errors import Question
from prgui.loading.load import load
from tests.loading.test_classes import SHARES, TRUTH
from tests.loading.test_layouts import DOUBTS, NOISE

GRID = np.repeat([0.1, 1, 10], 20)
TABLES = {
    **{name: layout for name, (layout, _) in DOUBTS.items()},
    "a draw": lambda y, s: {"label": y.where(y.index != 7, 0.5), "score": s},
    "a stray label": lambda y, s: {"label": y.where(y.index != 7, -9), "score": s},
    "a missing label": lambda y, s: {"label": y.where(y.index != 7), "score": s},
    "a missing score": lambda y, s: {"label": y, "score": s.where(y.index != 7)},
    "stacked settings": lambda y, s: {"id": y.index % 20, "C": GRID, "y": [*y[:20]] * 3, "p": s},
    "summed rows": lambda y, s: {"label": y, "score": NOISE, "count": 1 + y.index % 7},
    "classes out of order": lambda y, s: {
        "label": np.take(["dog", "fox", "cat"], TRUTH),
        **{f"p{place}": SHARES[:, place] for place in range(3)},
    },
    "two predictions for one confidence": lambda y, s: {
        "label": y,
        "pred_a": (s > 0.5) * 1,
        "pred_b": (NOISE > 0.5) * 1,
        "confidence": np.maximum(s, 1 - s),
    },
}


def follow(path, options, depth=0):
    """The number of ways in which the file opened. A cure may lead on to another question."""
    try:
        return bool(load(path, options))
    except Question as question:
        cures = question.message.cures
    assert cures, options
    assert depth < 3, options
    assert all(map(button_text, cures))
    return sum(follow(path, options.cured(cure), depth + 1) for cure in cures)


@pytest.mark.parametrize("name", TABLES)
def test_in_one_file(name, clean, save):
    path = save(TABLES[name](clean.label, clean.score))
    with pytest.raises(Question):
        load(path, Options())
    assert follow(path, Options())


def test_between_two_files(clean, write):
    shuffled = clean.sample(frac=1, random_state=0)
    labels = write(shuffled[["label"]].to_csv(), "y.csv")
    scores = write(shuffled[["score"]].reset_index(drop=True).to_csv())
    assert follow(scores, Options(labels=labels)) == 2


@pytest.mark.parametrize(
    ("own", "theirs", "ways"),
    [
        ({"id": [*range(60)] * 2, "run": np.repeat(["a", "b"], 60)}, {"id": range(60)}, 1),
        ({"ward": np.arange(60) % 5}, {"ward": np.arange(60) // 12}, 1),
    ],
)
def test_stacks_and_orders_beside_a_file_of_labels(own, theirs, ways, clean, save):
    scores = save({**own, "score": np.resize(clean.score, len(next(iter(own.values()))))})
    options = Options(labels=save({**theirs, "label": clean.label}, "y.csv"))
    with pytest.raises(Question):
        load(scores, options)
    assert follow(scores, options) == ways


def test_a_label_of_amounts_opens_with_the_comparison_that_is_advised(clean, save, run):
    path = save({"actual": (clean.score * 10).round() / 10, "predicted": NOISE})
    assert '--positive ">=0.5"' in run("eval", path)[2]
    assert run("eval", path, "--positive", ">=0.5")[0] == 0
