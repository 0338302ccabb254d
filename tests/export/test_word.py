import zipfile

import docx
import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import prgui
from prgui.api import unwrap
from prgui.content.report import document
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core import findings
from prgui.export import columns

LABELS = [1, 1, 0, 1, 0, 0]
SCORES = {"good": [0.9, 0.8, 0.7, 0.6, 0.2, 0.1], "poor": [0.1, 0.8, 0.7, 0.3, 0.2, 0.9]}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("word") / "r.docx"
    prgui.report(prgui.compare(LABELS, SCORES), path)
    return path


def cells(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_word_has_real_headings_and_tables_with_repeating_headers(path):
    word = docx.Document(path)
    headings = [p.text for p in word.paragraphs if p.style.name == "Heading 1"]
    assert headings[0] == "Decision" and headings[-2:] == ["Methods", "Provenance"]
    table = next(t for t in word.tables if cells(t)[0][:2] == ["Model", "Threshold"])
    assert [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in table.rows] == [True, False, False]
    assert cells(table)[1] == ["● good", "≥ 0.6", "0.750", "1.000", "0.857", "3", "1", "0", "2"]


def test_every_picture_in_word_is_described(path):
    described = [shape._inline.docPr.get("descr") for shape in docx.Document(path).inline_shapes]
    assert len(described) >= 4 and all(len(text) > 10 for text in described)
    assert "AP 0.917" in described[0]  # (1 + 1 + 3/4) / 3


def test_a_word_report_does_not_depend_on_the_clock(path, tmp_path):
    prgui.report(prgui.compare(LABELS, SCORES), tmp_path / "r.docx")
    assert (tmp_path / "r.docx").read_bytes() == path.read_bytes()
    with zipfile.ZipFile(path) as parts:
        assert {part.date_time[0] for part in parts.infolist()} == {1980}


def test_text_stays_text_in_word_on_the_paper_asked_for(tmp_path):
    analysis = prgui.compare(LABELS, {"<w:p>&amp;\x07{PAGE}": SCORES["good"]})
    words = {"title": "a\x1b" + "b" * 300, "notes": "one\ntwo\x0c\ufffe"}
    prgui.report(analysis, out := tmp_path / "r.docx", paper="letter", **words)
    word = docx.Document(out)
    texts = [p.text for p in word.paragraphs]
    assert {"<w:p>&amp;\\x07{PAGE}", "a\\x1b" + "b" * 300, "one\ntwo\\x0c\\ufffe"} <= set(texts)
    assert word.sections[0].page_width.inches == pytest.approx(8.5)


def table_of(name, numbers):
    headings = [Heading(str(n), "Amount caught in all") for n in range(numbers)]
    row = Row((Cell(name), *[Cell("1,234,567")] * numbers))
    return TextTable("", (Heading("model", "Model", False), *headings), (row,))


@pytest.mark.parametrize("numbers", [1, 6, 20])
def test_no_column_is_narrower_than_its_longest_word_or_number(numbers):
    fit = columns.fitted(table_of("gradient boosting, " * 9, numbers), room=54)
    ems = np.array(fit.shares) * 54 / fit.scale
    assert sum(fit.shares) == pytest.approx(1) and (fit.scale < 1) == (numbers == 20)
    # In Times, a digit is half an em and a comma a quarter; "boosting," is 3.7.
    assert ems[0] > 3.7 + 0.9 and min(ems[1:]) > 4 + 0.9


@pytest.mark.parametrize(
    ("room", "text"), [(54, "0.5 (0.4–0.6) [5/10]"), (8, "0.5\n(0.4–0.6)\n[5/10]")]
)
def test_an_interval_goes_below_its_figure_only_for_want_of_room(room, text):
    table = TextTable("", (Heading("p", "PPV"),), (Row((Cell("0.5 (0.4–0.6) [5/10]"),)),))
    assert columns.fitted(table, room).table.rows[0].cells[0].text == text


def test_the_decision_fits_the_first_page_however_much_is_asked(write, run, tmp_path):
    rng = np.random.default_rng(0)
    label = rng.random(600) < 0.2
    lines = (
        f"{y:d},{rng.normal(2 * y):.3f},{rng.normal(y):.3f},{rng.integers(1, 900)},"
        f"{'ab'[n % 2]},{n // 3},{','.join(str(int(rng.normal(2 * y) > 1)) for _ in range(6))}\n"
        for n, y in enumerate(label)
    )
    readers = [f"reader_number_{n}" for n in range(6)]
    file = write(f"label,a,b,amount,part,patient,{','.join(readers)}\n" + "".join(lines))
    run(
        "report", file, "--score", "a", "--score", "b", "--amount", "amount", "--pick", "loss=50",
        "--review", "top=100", "--tune-where", "part=a", "--cluster", "patient",
        "--volume", "2000/day", "--require", "recall>=0.99", "--paper", "letter",
        *(f"--decision={name}" for name in readers), "-o", tmp_path / "r.pdf",
    )  # fmt: skip
    first = PdfReader(tmp_path / "r.pdf").pages[0].extract_text()
    assert "Decision" in first and "before relying on this" in first


def test_the_thresholds_of_many_classes_are_left_to_the_tables_below():
    rng, classes = np.random.default_rng(0), [f"kind{n}" for n in range(21)]
    table = pd.DataFrame(rng.dirichlet([1] * 21, 84), columns=[f"p_{c}" for c in classes])
    analysis = unwrap(prgui.load(table.assign(truth=classes * 4)))
    report = document.build(analysis, findings.find(analysis, resample=False), [], None)
    holding = [
        section.title
        for section in report.sections
        for block in section.blocks
        if isinstance(block, TextTable) and "threshold" in [c.key for c in block.columns]
    ]
    assert holding == ["Classes"]


def test_a_long_name_breaks_between_its_parts_in_word(tmp_path):
    name = "_".join(["boosting"] * 12)
    prgui.report(prgui.compare(LABELS, {name: SCORES["good"]}), tmp_path / "r.docx")
    ranking = next(t for t in docx.Document(tmp_path / "r.docx").tables if cells(t)[0][0] == "#")
    shown = cells(ranking)[1][1]
    assert shown.replace("_\n", "_") == f"● {name}" != shown
