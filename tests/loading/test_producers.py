"""Tables as other programs save them: in parts, in lakes, in workbooks, nested and packed."""

import gzip
import json
import uuid
import zipfile

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from prgui.content.messages import Audience, say
from prgui.core.data.reading import Form
from prgui.core.errors import Question
from prgui.core.messages import Cure
from prgui.core.progress import silent
from prgui.loading.formats import open_tables, sheets_of
from tests.loading.test_form import COLUMNS, PLAIN, assert_replays, contents, opened, refusal
from tests.loading.test_formats import WRITERS


def columns(path, **stated):
    return contents(opened(path, **stated))[0]


def notes(path):
    return [say(note, Audience.REPORT) for note in opened(path).notes]


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        path.write_text(content, "utf-8")
    else:
        with path.open("wb") as file:
            pq.write_table(pa.table(content), file)
    return path


def stream(table, path):
    with pa.ipc.new_stream(str(path), table.schema) as writer:
        writer.write_table(table, 1)


ARROW = [pq.write_table, pyarrow.feather.write_feather, stream]


@pytest.mark.parametrize("save", ARROW)
def test_names_may_be_empty_or_stand_twice(save, tmp_path):
    table = pa.table([[1, 2], [3, 4], [5, 6], [7, 8]], names=["p", "", "label", "p"])
    save(table, tmp_path / "a")
    assert columns(tmp_path / "a") == {
        "p": [1, 2], "unnamed 2": [3, 4], "label": [5, 6], "p (2)": [7, 8],
    }  # fmt: skip
    chunks = opened(tmp_path / "a").read(["p (2)"], [])
    assert [cell for chunk in chunks for cell in chunk.columns["p (2)"].to_pylist()] == [7, 8]


@pytest.mark.parametrize("save", ARROW[1:])
def test_views_of_text_and_other_types_become_plain(save, tmp_path):
    view, ids = pa.array(["b", "a"], pa.string_view()), [uuid.UUID(int=1), uuid.UUID(int=2)]
    table = {
        "text": view,
        "category": pa.DictionaryArray.from_arrays([1, 1], view),
        "tags": pa.ListArray.from_arrays([0, 2, 2], view),
        "id": pa.array([id.bytes for id in ids], pa.uuid()),
        "big": pa.array([2**63 + 1, 2**63 + 2], pa.uint64()),
    }
    save(pa.table(table), tmp_path / "a")
    assert columns(tmp_path / "a") == {
        "text": ["b", "a"], "category": ["a", "a"], "tags": [["b", "a"], []],
        "id": [*map(str, ids)], "big": [2**63 + 1, 2**63 + 2],
    }  # fmt: skip


@pytest.mark.parametrize("save", ARROW[:2])
def test_the_sample_holds_both_ends_and_the_middle(save, tmp_path):
    size = {"row_group_size" if save is pq.write_table else "chunksize": 3000}
    save(pa.table({"n": range(95_000)}), tmp_path / "a", **size)
    runs = [range(start, start + 5000) for start in (0, 30_000, 60_000, 90_000)]
    assert opened(tmp_path / "a").sample["n"].to_pylist() == [n for run in runs for n in run]


def test_a_colon_in_a_name_is_no_address(tmp_path, monkeypatch):
    put(tmp_path / "run:1.parquet", {"a": [1]})
    monkeypatch.chdir(tmp_path)
    assert columns("run:1.parquet") == {"a": [1]}


SCORED = [{"dog": 0.75, "cat": 0.25}, {"cat": 0.875, "dog": 0.125}]
LISTED = [{"labels": [*row], "scores": [*row.values()]} for row in SCORED]
PAIRS = [[{"label": k, "score": v} for k, v in row.items()] for row in SCORED]
BY_CLASS = {
    "map": lambda p: put(p, {"p": pa.array(SCORED, pa.map_(pa.string(), pa.float64()))}),
    "pairs": lambda p: put(p, {"p": PAIRS}),
    "struct of lists": lambda p: put(p, {"p": LISTED}),
    "columns of lists": lambda p: put(p, pa.Table.from_pylist(LISTED)),
    "printed lists": lambda p: pd.DataFrame(LISTED).to_csv(p, index=False),
    "json": lambda p: put(p, json.dumps([{"p": row} for row in LISTED])),
}


@pytest.mark.parametrize("shape", BY_CLASS)
def test_a_score_goes_with_the_name_of_its_class(shape, tmp_path):
    BY_CLASS[shape](tmp_path / "a")
    found = {n.split(".")[-1]: [*map(float, c)] for n, c in columns(tmp_path / "a").items()}
    assert found == {"cat": [0.25, 0.875], "dog": [0.75, 0.125]}


def test_true_labels_beside_scores_name_no_classes(tmp_path):
    path = put(tmp_path / "a", {"labels": [[1, 0], [0, 1]], "scores": [[0.9, 0.1], [0.3, 0.7]]})
    assert columns(path) == {
        "labels[0]": [1, 0], "labels[1]": [0, 1], "scores[0]": [0.9, 0.3], "scores[1]": [0.1, 0.7],
    }  # fmt: skip


def test_an_order_is_taken_only_where_the_file_states_one(tmp_path):
    order = ["low", "medium", "high"]
    frame = pd.DataFrame({n: pd.Categorical(["high", "low"], order, n == "a") for n in "ab"})
    frame.to_parquet(tmp_path / "a")
    frame.to_feather(tmp_path / "b")
    features = {"a": {"names": order, "_type": "ClassLabel"}, "b": {"_type": "Value"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    stream(pa.table({"a": [2, 0], "b": [1, 1]}, metadata=metadata), tmp_path / "c")
    assert [opened(tmp_path / name).orders for name in "abc"] == [{"a": tuple(order)}] * 3


def test_arff_is_read_with_its_quotes_comments_and_order(write):
    path = write(
        "% made by hand\n@RELATION 'a b'\n@attribute 'the score' real\n"
        "@ATTRIBUTE class\t{ yes, 'no, it\\'s not' }\n@data\n% none\n"
        "0.5, 'no, it\\'s not' % sure\n\n?,yes\n0.25,?\n"
    )
    expected = {"the score": ["0.5", "", "0.25"], "class": ["no, it's not", "yes", ""]}
    assert contents(opened(path)) == (expected, [7, 9, 10])
    assert opened(path).orders == {"class": ("yes", "no, it's not")}
    assert_replays(path)
    assert "sparse" in refusal(write("@relation a\n@attribute b real\n@data\n{0 1}\n"))


def test_parts_may_differ_in_types_and_columns_and_repeat_their_key(tmp_path):
    put(tmp_path / "fold=1/site=a%2Fb/0.parquet", {"fold": [1], "n": [1], "note": [None]})
    put(tmp_path / "fold=2/site=__HIVE_DEFAULT_PARTITION__/0.parquet", {"n": [0.5], "note": ["x"]})
    put(tmp_path / "README.md", "words")
    assert contents(opened(tmp_path)) == (
        {"fold": [1, "2"], "n": [1, 0.5], "note": [None, "x"], "site": ["a/b", None]}, [1, 2],
    )  # fmt: skip
    assert notes(tmp_path) == ["2 files as one table", 'passed over "README.md"']


@pytest.mark.parametrize("header", ["label,score\n", ""])
def test_parts_of_text_are_one_table(header, tmp_path):
    for n, rows in enumerate(["", *(f"1,0.{n}\n0,0.5\n" for n in range(1, 9)), ""]):
        put(tmp_path / f"part-0000{n}-c000.csv", header + rows)
    _, scores = columns(tmp_path).values()
    assert scores == [score for n in range(1, 9) for score in (f"0.{n}", "0.5")]
    assert_replays(tmp_path)


def test_files_that_are_no_parts_of_one_table_are_not_pooled(tmp_path):
    for name in ("models/forest.csv", "models/model_2.csv", "parts/part-0.csv"):
        put(tmp_path / name, PLAIN)
    assert "one by one" in refusal(tmp_path / "models")
    put(tmp_path / "parts/part-1.csv", PLAIN.replace("score", "logit"))
    assert 'part-1.csv: this part has the columns "label", "logit"' in refusal(tmp_path / "parts")


def test_parquet_files_that_are_not_named_as_parts_are_named_in_the_note(tmp_path):
    for name in ("test", "train"):
        put(tmp_path / name, {"n": [1]})
    assert notes(tmp_path) == ['"test", "train" as one table']


def delta(folder, first=0, **more):
    for name, n in (("old", 1), ("new one", 2), ("never committed", 3)):
        put(folder / "k=a" / name, {"n": [n]})
    old, new = ({"path": f"k=a/{n}", "partitionValues": {"k": "a"}} for n in ("old", "new%20one"))
    for version, log in enumerate([[{"add": old}], [{"remove": old}, {"add": new | more}]], first):
        put(folder / f"_delta_log/{version:020}.json", "\n".join(map(json.dumps, log)))
    return folder


def test_a_delta_table_gives_its_live_rows(tmp_path):
    assert columns(delta(tmp_path)) == {"n": [2], "k": ["a"]}
    assert notes(tmp_path) == ["the latest version of a Delta table"]


def test_other_tables_with_dead_rows_are_refused_and_the_cure_works(tmp_path):
    assert "Delta" in refusal(delta(tmp_path / "a", deletionVector={"cardinality": 1}))
    assert "Delta" in refusal(delta(tmp_path / "b", first=10))
    assert "Delta" in refusal(delta(tmp_path / "c/inside") / "k=a")
    assert "Delta" in refusal(tmp_path / "c")
    put(tmp_path / "d/metadata/v1.metadata.json", "{}")
    part = put(tmp_path / "d/data/0.parquet", {"n": [1]})
    assert "Iceberg" in refusal(tmp_path / "d")
    assert "Iceberg" in refusal(part.parent)
    duckdb.read_parquet(str(part)).write_parquet(str(tmp_path / "plain.parquet"))
    assert columns(tmp_path / "plain.parquet") == {"n": [1]}


@pytest.mark.parametrize("name", ["a.csv.gz", "a.parquet", "a.xlsx", "a.npy", "records.json"])
def test_any_format_may_be_packed(name, clean, tmp_path, reads_as_clean):
    WRITERS[name](clean, plain := tmp_path / name.removesuffix(".gz"))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(plain, f"run/{plain.name}")
        archive.writestr("__MACOSX/run/._a", "resource fork")
    reads_as_clean(tmp_path / "a.zip")
    (tmp_path / "a.gz").write_bytes(gzip.compress(plain.read_bytes()))
    reads_as_clean(tmp_path / "a.gz")


@pytest.mark.parametrize(("name", "engine"), [("a.xlsx", "xlsxwriter"), ("a.ods", "odf")])
def test_merged_cells_hold_for_each_of_their_rows(name, engine, tmp_path):
    table = {"site": [*"aaab"], "label": [*"0011"], "id": [*"1234"], "score": ["0.5"] * 4}
    frame = pd.DataFrame(table).set_index(["site", "label", "id"])
    frame.to_excel(tmp_path / name, engine=engine, startrow=2, startcol=1)
    assert columns(tmp_path / name) == table
    assert notes(tmp_path / name) == ["merged cells filled down"]


def fill(sheet, first=0):
    for row, line in enumerate(PLAIN.split(), first):
        sheet.write_row(row, 0, line.split(","))
    return sheet


def test_merged_headings_tell_equal_names_apart(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:A2", "label")
        sheet.merge_range("B1:C1", "forest")
        sheet.merge_range("D1:E1", "linear")
        sheet.write_row("B2", ["pred", "score"] * 2)
        for row in range(2, 6):
            sheet.write_row(row, 0, [1, 1, 0.9, 0, 0.4])
    assert [*columns(tmp_path / "a.xlsx")] == [
        "label", "forest pred", "forest score", "linear pred", "linear score",
    ]  # fmt: skip


def test_a_hidden_sheet_is_read_only_when_it_is_named(tmp_path):
    for name, shown in (("a.xlsx", fill), ("b.xlsx", id)):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            shown(book.add_worksheet("New"))
            fill(book.add_worksheet("Old")).hide()
    assert opened(tmp_path / "a.xlsx").form.sheet == "New"
    assert notes(tmp_path / "a.xlsx") == ['passed over the hidden sheet "Old"']
    with pytest.raises(Question) as caught:
        opened(tmp_path / "b.xlsx")
    assert caught.value.message.cures == (Cure("sheet", "Old"),)
    assert columns(tmp_path / "b.xlsx", sheet="Old") == COLUMNS


def test_a_far_cell_counts_only_if_it_holds_something(tmp_path):
    for name, value in (("blank.xlsx", None), ("stray.xlsx", 1)):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            fill(book.add_worksheet()).write("XFD1048576", value, book.add_format({"bold": True}))
    assert columns(tmp_path / "blank.xlsx") == COLUMNS
    assert "column XFD and row 1048576" in refusal(tmp_path / "stray.xlsx")


@pytest.mark.parametrize("style", ["yyyy-mm-dd", "[h]:mm:ss"])
def test_a_number_that_no_date_can_hold_stays_a_number(style, tmp_path, capfd):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet, dated = fill(book.add_worksheet()), book.add_format({"num_format": style})
        sheet.write_column("C1", ["when", -1e19], dated)
        sheet.write_formula("C3", "=A2/B2", dated, 1_700_000_000)
    assert columns(tmp_path / "a.xlsx")["when"] == ["-1e+19", "1700000000"]
    assert not capfd.readouterr().err


def test_whole_numbers_keep_every_digit(write):
    ids = [1, 2**63 + 1, 2**63 + 2]
    text = write("id,score\n" + "".join(f"{id},0.5\n" for id in ids))
    records = write(json.dumps([{"id": id} for id in ids]), "a.json")
    for path in (text, records):
        [chunk] = opened(path).read(["id"], [])
        assert [*map(int, chunk.columns["id"].to_pylist())] == ids


def test_predictions_are_found_deep_in_json_and_several_lists_are_sheets(write):
    rows = [{"label": n % 2, "score": n / 8} for n in range(4)]
    about = {"history": [{"epoch": n, "loss": 0.5} for n in range(50)], "seed": {"a": 1}}
    one = write(json.dumps({**about, "results": {"test": {"rows": rows}}}), "one.json")
    assert columns(one) == {"label": [0, 1, 0, 1], "score": [0, 0.125, 0.25, 0.375]}
    assert notes(one) == ['the rows under "results.test.rows"']
    two = write(json.dumps({"train": rows * 2, "test": rows}), "two.json")
    assert [t.form.sheet for t in open_tables(str(two), Form(), silent)] == ["train", "test"]
    assert sheets_of(str(two), silent) == ["train", "test"]
    assert columns(two, sheet="test") == columns(one)


@pytest.mark.parametrize("classes", [("0", "1"), ("setosa", "virginica")])
@pytest.mark.parametrize("header", ["species,0,1", "kind,-1,1"])
def test_numbers_above_fractions_are_names(header, classes, write):
    rows = "".join(f"{classes[n % 2]},0.{n},0.{10 - n}\n" for n in range(1, 9))
    assert [*columns(write(f"{header}\n{rows}"))] == header.split(",")
    assert [*columns(write(f"{classes[0]},0,1\n{rows}"))] == ["1", "2", "3"]
