import csv
import html
import json
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook
from sklearn.metrics import average_precision_score

import prgui
from prgui import export
from prgui.api import unwrap
from prgui.content.figures.named import PICTURES
from prgui.core import edits
from prgui.export import fonts, workbook
from tests.prompt import words_of

NAMES = ["=SUM(1,2)", "<b>lr<0.1", "_$a$ #x {v2}", 'it\'s "new"', "随机森林"]
TITLE, NOTES = "#panic() </title><script>", "-1 *not bold*\nsecond 'line' = @x"


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    label = (rng.random(400) < 0.3) * 1
    scores = {name: rng.normal((2 - n / 4) * label) for n, name in enumerate(NAMES)}
    return pd.DataFrame({"label": label, "fold": rng.integers(0, 3, 400), **scores})


def text_of(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in PdfReader(path).pages)
    return html.unescape(re.sub(r"<[^>]+>", " ", path.read_text("utf-8")))


def sheet(path, name):
    header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_name(name).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def command_in(path):
    return words_of(
        html.unescape(
            re.findall(r'<p class="command">(prgui .*?)</p>', path.read_text("utf-8"), re.S)[0]
        )
    )


def test_every_format_agrees_and_keeps_text_as_text(table, write, run, evaluate, tmp_path):
    options = [
        write(table.to_csv(index=False)),
        "--group",
        "fold",
        *(f"--score={n}" for n in NAMES),
    ]
    out = {suffix: tmp_path / f"out{suffix}" for suffix in export.FORMATS}
    outputs = [part for path in out.values() for part in ("-o", path)]
    assert run("report", *options, "--title", TITLE, f"--notes={NOTES}", *outputs)[0] == 0
    record, terminal = evaluate(*options), run("eval", *options)[1]
    assert json.loads(out[".json"].read_text("utf-8")) == record
    assert evaluate(out[".prgui"])["models"] == record["models"]
    with out[".csv"].open(encoding="utf-8-sig", newline="") as file:
        in_csv = list(csv.DictReader(file))
    printed = [terminal, text_of(out[".html"]), text_of(out[".pdf"])]
    drawn = "".join(ElementTree.parse(out[".svg"]).getroot().itertext())
    for model, line, cells in zip(
        record["models"], in_csv, sheet(out[".xlsx"], "Operating points"), strict=True
    ):
        name, scores = model["name"], table[model["name"]]
        assert model["ap"] == pytest.approx(average_precision_score(table.label, scores))
        assert model["tp"] == table.label[scores >= model["threshold"]].sum()
        assert (line["name"].removeprefix("'"), cells["name"]) == (name, name)
        for key in ("ap", "threshold", "tp", "precision"):
            assert float(line[key]) == cells[key] == model[key]
        assert re.search(rf"{re.escape(name)}:?\s+AP {model['ap']:.3f}", drawn)
        shown = [f"{model[key]:.3f}" for key in ("precision", "recall", "f1")]
        row = r"\s+".join([*shown, *(str(model[key]) for key in ("tp", "fp", "fn", "tn"))])
        for text in printed:
            assert re.search(
                (re.escape(name) if name.isascii() else "") + rf"\s*≥ \S+\s+{row}", text
            )
    assert in_csv[0]["name"] == "'=SUM(1,2)"
    assert "<script" not in out[".html"].read_text("utf-8")
    assert all(TITLE in text and "*not bold*" in text for text in printed[1:])
    with zipfile.ZipFile(out[".xlsx"]) as book:
        assert not any(b"<f>" in book.read(name) for name in book.namelist())
    assert out[".png"].read_bytes().startswith(b"\x89PNG")


def test_the_reports_command_makes_the_same_report(table, write, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(table[:200].to_csv(index=False), "my val.csv")
    write(table[200:].to_csv(index=False), "test.csv")
    run(
        "report", "test.csv", "--tune-on", "my val.csv", "--score", NAMES[0],
        "--low-score", NAMES[3], "--volume", "50/hour",
        "--pick", "cost=1:2.5", "--prevalence", "0.1", "--threshold", f"{NAMES[3]}=-1e-3",
        "--title", TITLE, f"--notes={NOTES}", "-o", "r.html",
    )  # fmt: skip
    first, command = (tmp_path / "r.html").read_bytes(), command_in(tmp_path / "r.html")
    (tmp_path / "r.html").unlink()
    assert run(*command[1:])[0] == 0
    assert (tmp_path / "r.html").read_bytes() == first


def test_what_options_cannot_say_is_made_again_from_the_saved_analysis(run, tmp_path):
    prgui.report(prgui.compare([0, 1, 1], {"m": [1, 2, 3]}), tmp_path / "a.prgui")
    run("report", tmp_path / "a.prgui", "-o", tmp_path / "r.html")
    assert command_in(tmp_path / "r.html")[2] == str(tmp_path / "a.prgui")


@pytest.mark.parametrize(
    ("labels", "scores"),
    [
        ([0, 0], [0.1, 0.2]),
        ([1, 1], [0.1, 0.2]),
        ([0, 1], [5, 5]),
        ([0, 1, 1], [-np.inf, 1, np.inf]),
    ],
)
def test_degenerate_models_are_still_reported(labels, scores, tmp_path):
    analysis = prgui.compare(labels, {"m": scores}, pick="precision=0.9", prevalence=0.5)
    for name in (
        "r.pdf",
        "r.xlsx",
        *(f"{figure}.svg" for figure in PICTURES if figure not in {"groups", "time", "cost"}),
    ):
        prgui.report(
            analysis, tmp_path / name, paper="Letter", figure=name[:-4] if "svg" in name else "pr"
        )
    assert "Decision" in text_of(tmp_path / "r.pdf")
    assert PdfReader(tmp_path / "r.pdf").pages[0].mediabox.width == 612


def test_a_report_leaves_out_hidden_models(table, write, tmp_path):
    analysis = unwrap(prgui.load(write(table.to_csv(index=False)), score=NAMES[:2]))
    export.write(edits.set_visible(analysis, 0, False), [tmp_path / "r.html"], export.Style())
    assert NAMES[0] not in text_of(tmp_path / "r.html")
    assert command_in(tmp_path / "r.html")[2] == "analysis.prgui"


def test_a_missing_font_is_warned_of(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "_system_fonts", list)
    with pytest.warns(UserWarning, match="No font .* 林"):
        prgui.report(prgui.compare([0, 1], {"林": [0, 1], "b": [0, 2]}), tmp_path / "a.png")


@pytest.mark.parametrize(("rows", "said"), [(200, "corners only"), (50, "left out")])
def test_a_table_too_long_for_a_sheet_is_never_cut_in_silence(
    rows, said, table, monkeypatch, tmp_path
):
    monkeypatch.setattr(workbook, "SHEET_ROWS", rows)
    analysis, path = prgui.compare(table.label, {"m": table[NAMES[0]]}), tmp_path / "a.xlsx"
    [caution] = export.write(unwrap(analysis), [path], export.Style())
    assert said in caution
    assert said in str(sheet(path, "Summary"))
    if said == "corners only":
        assert [row["tp"] for row in sheet(path, "1 m")] == list(range(1, table.label.sum() + 1))
