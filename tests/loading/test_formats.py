import json
import pickle

import duckdb
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import prgui


def both_classes(table):
    return np.column_stack([1 - table.score, table.score])


def dump(value, path):
    path.write_text(json.dumps(value), "utf-8")


WRITERS = {
    "a.csv.gz": lambda t, p: t.to_csv(p),
    "a.parquet": lambda t, p: t.astype({"label": "category"}).to_parquet(p, row_group_size=7),
    "lists.parquet": lambda t, p: t.assign(score=list(both_classes(t))).to_parquet(p),
    "structs.parquet": lambda t, p: t.assign(
        score=[{"type": 1, "values": v} for v in both_classes(t)]
    ).to_parquet(p),
    "a.feather": lambda t, p: t.to_feather(p),
    "a.xlsx": lambda t, p: t.to_excel(p, startrow=2, startcol=1, engine="xlsxwriter"),
    "a.ods": lambda t, p: t.to_excel(p, engine="odf"),
    "a.npy": lambda t, p: np.save(p, t.to_numpy()),
    "records.npy": lambda t, p: np.save(p, t.to_records(index=False)),
    "a.npz": lambda t, p: np.savez(p, y_true=t.label, y_prob=both_classes(t), classes=[0, 1]),
    "a.jsonl": lambda t, p: t.to_json(p, orient="records", lines=True),
    "wrapped.json": lambda t, p: dump({"run": 3, "rows": t.to_dict("records")}, p),
    "pairs.json": lambda t, p: dump(
        [
            {"truth": y, "probs": [{"label": "1", "p": s}, {"label": "0", "p": 1 - s}]}
            for y, s in t.values
        ],
        p,
    ),
    "classes.json": lambda t, p: dump(
        [{"truth": y, "classes": [1, 0], "scores": [s, 1 - s]} for y, s in t.values], p
    ),
    "batches.json": lambda t, p: dump([t[:30].to_dict("list"), t[30:].to_dict("list")], p),
    "lists.json": lambda t, p: dump({"auc": 0.9, **t.to_dict("list")}, p),
    **{
        f"{orient}.json": lambda t, p, orient=orient: t.to_json(p, orient=orient)
        for orient in ("records", "columns", "index", "split", "values", "table")
    },
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_clean_numbers(name, clean, tmp_path, reads_as_clean):
    WRITERS[name](clean, tmp_path / name)
    reads_as_clean(tmp_path / name)


def test_a_folder_of_parts_is_one_table(clean, tmp_path, reads_as_clean):
    for number, part in enumerate([clean[:25], clean[:0], clean[25:]]):
        part.to_parquet(tmp_path / f"part-{number}.parquet", index=False)
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / ".part-0.parquet.crc").write_bytes(b"crc")
    reads_as_clean(tmp_path)


def test_the_sheet_with_the_predictions_is_found_or_asked_for(clean, tmp_path, reads_as_clean):
    def workbook(name, **sheets):
        with pd.ExcelWriter(tmp_path / name, engine="xlsxwriter") as book:
            for title, table in sheets.items():
                table.to_excel(book, sheet_name=title, index=False)
        return tmp_path / name

    reads_as_clean(workbook("one.xlsx", About=pd.DataFrame({"note": ["made today"]}), Data=clean))
    two = workbook("two.xlsx", Train=clean[::-1], Test=clean)
    with pytest.raises(prgui.InputError, match="sheet='Train' or sheet='Test'"):
        prgui.load(two)
    reads_as_clean(two, sheet="test")


def test_the_documented_query_gives_the_numbers_of_the_rounded_scores(clean, tmp_path, request):
    page = (request.config.rootpath / "docs" / "input.md").read_text("utf-8")
    query = page.split("```sql\n")[1].split("```")[0]
    connection = duckdb.connect()
    connection.register("predictions", clean.assign(score=clean.score.round(1)))
    connection.sql(query).write_parquet(str(tmp_path / "counts.parquet"))
    [curve] = prgui.load(tmp_path / "counts.parquet", counts=["positives", "negatives"]).values()
    assert curve.ap == pytest.approx(average_precision_score(clean.label, clean.score.round(1)))


def test_pickles_are_refused_with_the_way_out(clean, tmp_path, write):
    np.save(tmp_path / "objects.npy", np.array([{}, {}]))
    np.savez(tmp_path / "objects.npz", label=np.array([{}, {}]))
    for path in (write(pickle.dumps(clean)), tmp_path / "objects.npy", tmp_path / "objects.npz"):
        with pytest.raises(prgui.InputError, match=r"pickle.*(to_csv|savez)"):
            prgui.load(path)


@pytest.mark.parametrize(
    ("path", "message"), [("nowhere.csv", "no such file"), ("made-up://x/a.csv", "to_csv")]
)
def test_only_local_files_are_opened(path, message):
    with pytest.raises(prgui.InputError, match=message):
        prgui.load(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 5000 + "]" * 5000, "nested"),
        ("[" + '{"a":' * 40 + "1" + "}" * 40 + "]", "nested"),
        ('{"x": 0.5, "x": 0.7}', "twice"),
        ('[{"label": 1,\n"score": }]', "line 2"),
        ('{"label": [0, 1, 1], "score": [0.5, 0.7]}', "one length"),
    ],
    ids=range(5),
)
def test_bad_json_gets_one_clear_message(write, text, message):
    with pytest.raises(prgui.InputError, match=message):
        prgui.load(write(text, "a.json"))
