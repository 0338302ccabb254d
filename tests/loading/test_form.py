"""Opening a file as a `Form` says, and finding out what it leaves open."""

import bz2
import csv
import gzip
import io
import lzma
import re

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgui.content.messages import Audience, say
from prgui.core.data.reading import Form
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Cure
from prgui.core.progress import silent
from prgui.loading.formats import fields, open_tables, text
from tests.loading.test_formats import WRITERS
from tests.loading.test_text import SPELLINGS

PLAIN = "label,score\n1,0.9\n0,0.2\n"
COLUMNS = {"label": ["1", "0"], "score": ["0.9", "0.2"]}


def opened(path, **stated):
    [table] = open_tables(str(path), Form(**stated), silent)
    return table


def contents(table):
    """Every cell as written, and the numbers of the rows."""
    chunks = list(table.read(list(table.sample), table.sample))
    columns = {n: [c for k in chunks for c in k.columns[n].to_pylist()] for n in table.sample}
    return columns, [int(number) for chunk in chunks for number in chunk.numbers]


def refusal(path, **stated):
    with pytest.raises(Refusal) as caught:
        contents(opened(path, **stated))
    return say(caught.value, Audience.TERMINAL)


def assert_replays(path):
    table = opened(path)
    again = opened(path, **vars(table.form))
    assert (again.form, again.notes, contents(again)) == (table.form, table.notes, contents(table))


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_replays_from_its_own_form(name, clean, tmp_path):
    WRITERS[name](clean, tmp_path / name)
    assert_replays(tmp_path / name)


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_replays_from_its_own_form(name, clean, write):
    header, line = SPELLINGS[name]
    rows = (line(y, s) for y, s in clean.itertuples(index=False))
    assert_replays(write("\n".join([header, *rows])))


def test_the_form_is_resolved_and_the_notes_tell_what_is_unusual(write):
    assert opened(write(PLAIN)).form == Form(None, "utf-8", ",", 1)
    table = opened(write("Prüfung\n\nlabel;score\n1;0,9\n0;0,2\n".encode("cp1252")))
    assert table.form == Form(None, "cp1252", ";", 3)
    assert [say(note, Audience.REPORT) for note in table.notes] == [
        "Windows-1252 text", "parted by semicolons", "data from line 4",
    ]  # fmt: skip


def test_what_the_form_states_is_not_guessed(write):
    assert contents(opened(write(PLAIN), header_row=2)) == ({"1": ["0"], "0.9": ["0.2"]}, [3])
    assert contents(opened(write(PLAIN), header_row=0))[0]["1"] == ["label", "1", "0"]
    assert list(opened(write(PLAIN), separator=";").sample) == ["label,score"]
    assert contents(opened(write(PLAIN.replace(",", ":")), separator=":"))[0] == COLUMNS
    assert contents(opened(write('"a title\n' * 301 + PLAIN), header_row=302, separator=",")) == (
        COLUMNS, [303, 304],
    )  # fmt: skip
    japanese = write(PLAIN.replace("label", "正解").encode("shift_jis"))
    assert list(opened(japanese, encoding="SJIS").sample) == ["正解", "score"]


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ({"encoding": "klingon"}, 'no text encoding called "klingon". Give --encoding'),
        ({"encoding": "hex"}, 'no text encoding called "hex"'),
        ({"encoding": "utf8"}, "Line 4 is not UTF-8 text.*--encoding"),
        ({"sheet": "Data"}, "not a workbook"),
        ({"header_row": 9}, "header is expected in row 9"),
        ({"separator": '"'}, "cannot part fields"),
    ],
)
def test_a_form_that_does_not_fit_is_refused(write, stated, message):
    assert re.search(message, refusal(write((PLAIN + "é,0.5\n").encode("cp1252")), **stated))


def test_a_workbook_ignores_an_encoding_and_asks_for_a_sheet_that_it_has(clean, tmp_path):
    WRITERS["a.xlsx"](clean, tmp_path / "a.xlsx")
    assert opened(tmp_path / "a.xlsx", encoding="klingon").form == Form("Sheet1", header_row=3)
    with pytest.raises(Question) as caught:
        opened(tmp_path / "a.xlsx", sheet="Data")
    assert caught.value.message.cures == (Cure("sheet", "Sheet1"),)


@pytest.mark.parametrize("before", [1, 600_000])
@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("cp1252", "não"),
        ("cp1252", "café"),
        ("cp1252", "°C"),
        ("cp1252", "Predição"),
        ("gb18030", "標籤"),
        ("gb18030", "A类"),
        ("gb18030", "是"),
        ("gb18030", "欺诈"),
        ("utf-8", "😀"),
    ],
)
def test_one_foreign_word_at_the_very_end_settles_the_encoding(write, encoding, word, before):
    table = opened(write(("score,label\n" + "0.5,no\n" * before + f"0.9,{word}").encode(encoding)))
    [*_, last] = table.read(["label"], ["label"])
    assert (table.form.encoding, last.columns["label"][-1].as_py()) == (encoding, word)


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz"])
@pytest.mark.parametrize(
    "pack",
    [bytes, gzip.compress, bz2.compress, lzma.compress, lambda b: pa.compress(b, "zstd", True)],
)
def test_packing_is_known_by_content_whatever_the_name(write, pack, name):
    assert contents(opened(write(pack(PLAIN.encode()), name)))[0] == COLUMNS


def test_quotes_may_follow_a_space(write):
    table = opened(write('label, note, score\n1, "a, b", 0.9\n0, "c, ""d""", 0.2\n'))
    assert contents(table)[0]["note"] == ["a, b", 'c, "d"']


def test_two_encodings_in_one_file_are_refused_at_the_line(write, monkeypatch):
    monkeypatch.setattr(text, "HEAD_BYTES", 100)
    data = ("é,0.5\r\n" * 500).encode() + "é,0.5\r\n".encode("cp1252")
    assert "Line 501 is not UTF-8" in refusal(write(data))


@given(lines=st.lists(st.text('ab ,"é', max_size=7), max_size=12), width=st.integers(1, 3))
def test_fields_and_their_lines_are_those_of_the_csv_module(lines, width):
    source = "".join(f"{line}\n" for line in lines)
    reader, expected, start = csv.reader(io.StringIO(source + "end")), [], 0
    for row in reader:
        expected.append((start, row or [""] * width))
        start = reader.line_num
    found = fields.split(source.encode(), ",", width)
    rows = map(list, zip(*(column.to_pylist() for column in found.columns), strict=True))
    usual = dict(zip(found.offsets.tolist(), rows, strict=True))
    assert (sorted((usual | found.odd).items()), found.lines) == (expected[:-1], expected[-1][0])
