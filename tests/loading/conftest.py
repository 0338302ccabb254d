import numpy as np
import pandas as pd
import pytest

from prgui.core.data.options import Options
from prgui.loading.load import load


@pytest.fixture
def clean():
    rng = np.random.default_rng(0)
    label = (rng.random(60) < 0.4).astype(int)
    return pd.DataFrame({"label": label, "score": rng.beta(2 + 2 * label, 4 - 2 * label).round(4)})


@pytest.fixture
def save(write):
    return lambda columns, name="t.csv": write(pd.DataFrame(columns).to_csv(index=False), name)


@pytest.fixture
def reads_as_clean(clean):
    """Check that a file holds one model, with exactly the clean table's labels and scores."""

    def check(path, **options):
        [model] = load(str(path), Options.of(**options))
        assert model.labels.tolist() == clean.label.astype(bool).tolist()
        assert model.scores.tolist() == clean.score.tolist()
        return model

    return check
