"""Every format holds the same limits, to the last column and level."""

import json

import numpy as np
import pandas as pd
import pytest

from prgui.core import limits
from tests.loading.test_form import opened, refusal
from tests.loading.test_formats import WRITERS


def arff(table, path):
    names = "".join(f"@attribute {name} real\n" for name in table)
    path.write_text(f"@relation a\n{names}@data\n{table.to_csv(header=False, index=False)}")


WIDE = {
    "a.csv": lambda t, p: t.to_csv(p, index=False),
    "a.txt": lambda t, p: t.to_csv(p, index=False, header=False, sep=" "),
    "a.xlsx": lambda t, p: t.to_excel(p, index=False, engine="xlsxwriter"),
    "a.parquet": lambda t, p: t.to_parquet(p),
    "a.npz": lambda t, p: np.savez(p, **t),
    "matrix.npz": lambda t, p: np.savez(p, all=t),
    "listed.parquet": lambda t, p: pd.DataFrame({"all": list(t.to_numpy())}).to_parquet(p),
    "a.arff": arff,
    **{
        name: WRITERS[name]
        for name in ("a.feather", "a.npy", "records.npy", "a.jsonl", "records.json", "split.json")
    },
}


@pytest.mark.parametrize("name", WIDE)
def test_one_column_more_than_the_limit_is_refused(name, tmp_path, monkeypatch):
    WIDE[name](pd.DataFrame({f"c{n}": np.arange(9) / 16 for n in range(5)}), tmp_path / name)
    monkeypatch.setattr(limits, "COLUMNS", 5)
    assert len(opened(tmp_path / name).sample) == 5
    monkeypatch.setattr(limits, "COLUMNS", 4)
    assert "more columns than the limit of 4" in refusal(tmp_path / name)


def test_a_wide_array_is_passed_over_only_beside_labels_and_scores(tmp_path):
    wide = np.zeros((2, limits.CATEGORIES + 1))
    np.savez(tmp_path / "a.npz", label=[0, 1], score=[0.2, 0.9], features=wide)
    np.savez(tmp_path / "b.npz", features=wide)
    assert [*opened(tmp_path / "a.npz").sample] == ["label", "score"]
    assert [note.code for note in opened(tmp_path / "a.npz").notes] == ["note_passed_over"]
    assert len(opened(tmp_path / "b.npz").sample) == limits.CATEGORIES + 1


@pytest.mark.parametrize(("name", "around"), [("a.json", "[{}]"), ("a.jsonl", "{}")])
@pytest.mark.parametrize(("start", "end"), [('{"a":', "}"), ("[0,", "]")])
def test_json_one_level_past_the_limit_is_refused(name, around, start, end, write):
    def nested(depth):
        levels = depth - 1 - around.count("[")
        text = json.dumps('\\"' + "[" * 40 + "\\")
        return write(around.format(f'{{"t":{text},"x":{start * levels}1{end * levels}}}'), name)

    assert "t" in opened(nested(limits.NESTING)).sample
    assert "nested more than 32" in refusal(nested(limits.NESTING + 1))


def test_the_manual_states_the_limits_that_hold(request):
    page = (request.config.rootpath / "docs" / "input.md").read_text("utf-8")
    stated = [
        f"| {limits.TEXT_BYTES // 10**9} GB", f"| {limits.DOCUMENT_BYTES // 10**9} GB",
        f"| {limits.LINE_BYTES // 10**6} MB", f"| {limits.COLUMNS:,}",
        f"| {limits.NESTING} levels", f"| {limits.CATEGORIES:,}",
    ]  # fmt: skip
    assert [text for text in stated if text not in page.split("## Limits")[1]] == []
