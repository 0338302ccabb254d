import csv
import gzip
import io
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prgui
from prgui.core import limits
from prgui.core.data.options import Options
from prgui.loading.formats import text as text_files
from prgui.loading.load import load

ROW_NAMES = itertools.count(1)
SPELLINGS = {
    "decimal commas": ("Label;Score", lambda y, s: f"{y};{str(s).replace('.', ',')}"),
    "quoted decimal commas": ("label,score", lambda y, s: f'{y},"{str(s).replace(".", ",")}"'),
    "percentages": ("label,score", lambda y, s: f"{y},{s * 100:.2f} %"),
    "tensors": ("label,score", lambda y, s: f"tensor({y}.),tensor({s}, device='cuda:0')"),
    "numpy scalars": ("label,score", lambda y, s: f"np.int64({y}),np.float32({s})"),
    "bare lists": ("label,probs", lambda y, s: f"{y},[{1 - s:.4f}, {s}]"),
    "numpy lists": ("label,probs", lambda y, s: f'{y},"[{1 - s:.4f}  {s} ]"'),
    "aligned columns": ("  label   score", lambda y, s: f"{y:7} {s:8}  "),
    "aligned, with a tick in some rows": (
        "=== Results on test data ===\n\n  actual error score",
        lambda y, s: f"{y:8} {' +'[y != (s > 0.5)]:^5} {s}",
    ),
    "settings above the rows": ("C=1.0\tgamma=2.0", lambda y, s: f"{y}\t{s}"),
    "other separators inside cells": (
        "label,score,genes",
        lambda y, s: f"{y},{s},{'a;b;c' if s > 0.2 else 'score;a'}",
    ),
    "other separators in every row": ("label,score,why", lambda y, s: f"{y},{s},age; risk; size"),
    "numpy's header": ("# label score", lambda y, s: f"{y:e} {s!r}"),
    "markdown": ("| label | score |\n|---|---|", lambda y, s: f"| {y} | {s} |"),
    "titles": ("Run 7, final\n# rows: 60\n\nlabel,score", lambda y, s: f"{y},{s}"),
    "notes above the header": (
        "Author,someone,\nRows,60,\nid,label,score",
        lambda y, s: f"r{next(ROW_NAMES)},{y},{s}",
    ),
    "empty rows": ("label,score", lambda y, s: f"{y},{s}\n,\n"),
    "trailing separators": ("label,score", lambda y, s: f"{y},{s},"),
    "row names": ('"label" "score"', lambda y, s: f'"r{next(ROW_NAMES)}" {y} {s}'),
    "words": (" Actual , Probability", lambda y, s: f"{[' No', 'YES '][y]},{s}"),
    "labels that are role words": ("label,m1", lambda y, s: f"{['non-target', 'target'][y]},{s}"),
    "no header": ("", lambda y, s: f"{s},{y}"),
    "pandas' numbered header": ("0,1", lambda y, s: f"{y},{s}"),
    "a Chinese full stop": ("label,score", lambda y, s: f"{y},{str(s).replace('.', '.。'[y])}"),
    "full-width digits": ("label,score", lambda y, s: f"{'０１'[y]},{str(s).replace('0', '０')}"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_text_as_people_save_it_gives_the_clean_numbers(name, clean, write, reads_as_clean):
    header, line = SPELLINGS[name]
    reads_as_clean(
        write("\n".join([header, *(line(y, s) for y, s in clean.itertuples(index=False))]))
    )


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("gb18030", "真实标签,预测概率", "否是"),
        ("cp1252", "Label,Score", ["unauffällig", "auffällig"]),
    ],
)
def test_legacy_encodings_are_told_apart(encoding, header, classes, clean, write, reads_as_clean):
    text = "\n".join([header, *(f"{classes[y]},{s}" for y, s in clean.itertuples(index=False))])
    assert reads_as_clean(write(text.encode(encoding)), positive=classes[1]).negative == classes[0]


@pytest.fixture
def small_blocks(monkeypatch):
    """So that rows, quotes, characters and line ends fall across the edges of blocks."""
    monkeypatch.setattr(text_files, "BLOCK_BYTES", 254)
    monkeypatch.setattr(text_files, "HEAD_BYTES", 2000)


@given(
    rows=st.lists(
        st.tuples(st.booleans(), st.floats(allow_nan=False), st.text('ab ,;|"\n\té#-', max_size=9)),
        min_size=5, max_size=150,
    ),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    order=st.permutations(range(3)),
    switches=st.tuples(*[st.booleans()] * 4),
)  # fmt: skip
def test_random_tables_in_random_dialects_read_back(
    small_blocks, write, rows, separator, encoding, ending, order, switches
):
    quote_all, commas, titled, packed = switches
    text = io.StringIO(newline="")
    text.write("Some predictions\n\n" * titled)
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=int(quote_all))
    mark = "," if commas else "."
    cells = [(["no", "yes"][y], f"{s:.17e}".replace(".", mark), note) for y, s, note in rows]
    writer.writerows([row[n] for n in order] for row in [("label", "score", "note"), *cells])
    data = text.getvalue().replace("\n", ending).encode(encoding)
    [model] = load(write(gzip.compress(data) if packed else data), Options())
    assert list(zip(model.labels, model.scores, strict=True)) == [row[:2] for row in rows]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("1,0.9x,a", r'line 1003, column "score": "0.9x" is not a number'),
        ("1,,a", r"line 1003, .* drop_missing=True"),
        ("2,0.5,a", r'line 1003, column "label": the label "2" is not one of'),
        ("0,0,4,a", "line 1003 has 4 fields where 3 are expected"),
        ("0,0,4,a\n1,0.5", "line 1003 has 4 fields"),
        ("1,0.5", "line 1003 has 2 fields"),
        ('1,0.5,"a', "line 1003 opens a quotation mark"),
    ],
)
def test_a_fault_in_the_last_row_is_named_by_its_line(small_blocks, write, last, message):
    rows = "".join(f"{n % 2},0.{n},a\n" for n in range(999))
    with pytest.raises(prgui.InputError, match=rf"predictions.csv: {message}"):
        prgui.load(write(f'label,score,note\n1,0.5,"two\nlines"\n{rows}{last}\n'))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("label,score\n", "no rows"),
        (bytes(range(256)) * 4, "binary file"),
        (gzip.compress(b"label,score\n1,0.5\n" * 50)[:-12], "damaged"),
        ("label,score\n1,0,4\n0,0,3\n1,0,9\n", "line 2 has 3 fields"),
        ("1,0.9x\n0,0.2\n1,0.8\n0,0.1\n", "line 1"),
        ("1,0,9\n0,0.2\n1,0.8\n0,0.1\n", "line 1"),
        ("id,label,score\n#1,1,0.9\n#2,0\n#3,0,0.2\n#4,1,0.7\n", "line 3"),
        ("label,score,weight\n1,0.9,1\n0,0.5,-1\n", "line 3"),
        ("label,score,weight\n1,0.9,5e-324\n0,0.5,1\n", "line 2.*from 1e-60"),
        ("label,p\n1,[0.1 0.9]\n0,[0.8 0.2]\n0,[0.7]\n", 'line 4, column "p": .* hold 2 numbers'),
        ("label,score\n1,0.9\n,0.3\n0,0.1\n", "line 3"),
    ],
)
def test_bad_text_gets_one_clear_message(write, content, message):
    with pytest.raises(prgui.InputError, match=message):
        prgui.load(write(content), weight="weight" if "weight" in str(content) else None)


@pytest.mark.parametrize("odd", ["0,0,4", "0", "0,0,4\n1"])
def test_a_ragged_row_is_found_when_every_column_is_read(small_blocks, write, odd):
    for before in range(700, 740):
        with pytest.raises(prgui.InputError, match=f"line {before + 2} has"):
            prgui.load(write("label,score\n" + "1,0.5\n" * before + f"{odd}\n" + "0,0.25\n" * 50))


def test_a_sorted_file_is_not_judged_by_its_first_rows(write):
    rows = ["fraud,1,1"] * 40_000 + [f"normal,{score},0" for score in np.linspace(0.9, 0, 40_000)]
    analysis = prgui.load(write("\n".join(["label,score_a,pred", *rows])), positive="fraud")
    assert [curve.ap for curve in analysis.values()] == [1]


def test_semicolons_in_most_notes_do_not_pass_for_the_separator(write):
    rows = ("no,0.1,late; paid", "yes,0.9,", "no,0.2,new; card", "yes,0.8,late; gone")
    [model] = load(write("\n".join(["Some predictions", "label,score,note", *rows])), Options())
    assert list(model.scores) == [0.1, 0.9, 0.2, 0.8]


def test_thousands_are_not_taken_for_decimals(write):
    path = write('score,pos,neg\n0.1,950,"12,000"\n0.9,"1,234",7\n')
    assert prgui.load(path, counts=("pos", "neg")).to_dict()["models"][0]["n"] == 14_191


@pytest.mark.parametrize(
    ("limit", "value"), [("TEXT_BYTES", 10**4), ("COLUMNS", 1), ("memory", lambda: 10**4)]
)
def test_a_file_past_a_limit_is_refused(monkeypatch, write, limit, value):
    monkeypatch.setattr(limits, "SURELY_FITS", 0)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(prgui.InputError, match=r"limit|memory"):
        prgui.load(write(gzip.compress(b"label,score\n" + b"1,0.5\n0,0.25\n" * 5000)))


@pytest.mark.parametrize(
    "ids",
    [
        [str(n) for n in range(900)],
        [f"{n:04}" for n in range(900)],
        [f"case {n * n}" for n in range(900)],
        [*map(str, range(600)), *(f"x{n}" for n in range(300))],
    ],
    ids=["numbers", "leading zeros", "text that grows", "numbers and then text"],
)
def test_ids_keep_their_spelling_across_blocks(ids, write, small_blocks):
    rows = (f"{id},{n % 2},0.5" for n, id in enumerate(ids))
    [model] = load(write("\n".join(["id,label,score", *rows])), Options())
    assert model.rows.ids.astype(str).tolist() == ids
