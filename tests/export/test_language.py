import html
import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import prgui
from prgui.api import unwrap
from prgui.content import made_up
from prgui.content.language import in_language
from prgui.content.tables.listing import Listing
from prgui.core.data import boxes
from prgui.core.decisions.selection import Decisions
from tests import scenes
from tests.prompt import words_of

CHINESE = re.compile("[\u4e00-\u9fff]")
SENTENCES = {"verdict", "slice_verdict", "message", "reading"}
ANALYSES = {
    "sliced": "--group site --bands age --time day --decision reader --table all --max-fpr 0.2",
    "priced": "--amount paid --pick cost=1:5 --review recall=0.95 --prevalence 0.1 --volume 900",
    "tuned": "--cluster patient --tune-where site=north --pick recall=0.8 --require ap>0.99",
    "merged": "--cluster patient --per-cluster max --vocabulary clinical",
}


@pytest.fixture
def cases(write):
    rng, n = np.random.default_rng(0), 300
    label = (rng.random(n) < 0.3) * 1
    table = pd.DataFrame({
        "label": label,
        "new": 1 / (1 + np.exp(1.5 - rng.normal(2 * label))),
        "old": 1 / (1 + np.exp(1.5 - rng.normal(label))),
        "reader": (rng.normal(2 * label) > 1) * 1,
        "site": rng.choice(["north", "south", ""], n),
        "age": rng.integers(20, 90, n),
        "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 90, n), "D"),
        "paid": rng.integers(1, 500, n),
        "patient": rng.integers(0, 120, n),
    })  # fmt: skip
    return [write(table.to_csv(index=False)), "--label=label", "--score=new", "--score=old"]


@pytest.fixture(params=[*ANALYSES, "classes", "detector", "like"])
def arguments(request, cases, write, run, tmp_path):
    if request.param == "detector":
        detections, truth = scenes.simulated(pictures=20).coco(tmp_path)
        return [detections, "--labels", truth]
    if request.param == "classes":
        rng, names = np.random.default_rng(0), ["cat", "dog", "fox"]
        table = pd.DataFrame(rng.dirichlet([1, 1, 1], 90), columns=names)
        return [write(table.assign(label=names * 30).to_csv(index=False), "classes.csv")]
    if request.param == "like":
        run("report", *cases, "-o", tmp_path / "earlier.prgui")
        return [cases[0], "--like", tmp_path / "earlier.prgui"]
    return [*cases, *ANALYSES[request.param].split()]


def differences(english, chinese, key=None):
    """The key and the Chinese value of each place at which two JSON values differ."""
    if isinstance(english, dict):
        assert list(english) == list(chinese)
        for inner in english:
            yield from differences(english[inner], chinese[inner], inner)
    elif isinstance(english, list):
        for pair in zip(english, chinese, strict=True):
            yield from differences(*pair, key)
    elif english != chinese:
        yield key, chinese


def test_files_for_programs_differ_only_in_the_sentences_of_the_json(arguments, run, tmp_path):
    def made(language):
        def files(names, *more):
            outputs = [part for name in names for part in ("-o", tmp_path / name)]
            assert run("report", *arguments, "--lang", language, *more, *outputs)[0] in (0, 1)
            return [(tmp_path / name).read_bytes() for name in names]

        whole = files(["out.json", "out.csv", "out.prgui"])
        return whole + files(["thresholds.csv", "thresholds.json"], "--only-thresholds")

    (english, *plain), (chinese, *translated) = made("en"), made("zh")
    assert plain == translated
    changed = list(differences(json.loads(english), json.loads(chinese)))
    assert {key for key, _text in changed} <= SENTENCES
    assert CHINESE.search(dict(changed)["verdict"])


def test_a_command_names_its_language_and_makes_the_report_again(cases, run, tmp_path, monkeypatch):
    def command():
        [line] = re.findall(r'<p class="command">(.*?)</p>', page.read_text("utf-8"), re.S)
        return words_of(html.unescape(line))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    page = tmp_path / "out.html"
    run("report", *cases, "--lang", "en", "-o", page)
    assert "--lang" not in command()
    run("report", *cases, "--lang", "zh", "-o", page)
    first, again = page.read_bytes(), command()
    assert again[-4:] == ["--lang", "zh", "-o", "out.html"]
    page.unlink()
    run(*again[1:])
    assert page.read_bytes() == first


def test_a_workbook_is_in_chinese_with_columns_wide_enough(cases, run, tmp_path):
    path = tmp_path / "out.xlsx"
    run("report", *cases, "--table", "all", "--lang", "zh", "-o", path)
    book = CalamineWorkbook.from_path(path)
    assert book.sheet_names[:4] == ["摘要", "结果表", "工作点", "模型比较"]
    assert ["结论"] in book.get_sheet_by_name("摘要").to_python()
    assert book.get_sheet_by_name("结果表").to_python()[0][1] == "样本数（正例数）"
    assert book.get_sheet_by_name("工作点").to_python()[0][:2] == ["name", "rank"]
    with zipfile.ZipFile(path) as parts:
        sheet = parts.read("xl/worksheets/sheet2.xml").decode()
    assert float(re.search(r'<col min="2" max="\d+" width="([\d.]+)"', sheet)[1]) > 2 * 8


def test_listed_rows_are_shown_in_chinese_and_exported_in_english(cases):
    analysis = unwrap(prgui.load(cases[0], label="label", score="new"))
    decisions = Decisions(analysis.entries[0].predictions, 0.5)
    listing = Listing(decisions, np.arange(300))
    english = listing.titles, listing.page(slice(None))
    with in_language("zh"):
        assert listing.titles[:2] == ["行号", "结果"]
        assert {row[1] for row in listing.page(slice(None))} == {"检出", "漏报", "误报", "正确排除"}
        sheet = listing.sheet()
        assert (sheet.header, list(sheet.rows)) == english


def test_made_up_names_are_shown_in_chinese_and_the_files_own_are_not(cases, write, run, tmp_path):
    def page(*arguments):
        run("report", *arguments, "--lang", "zh", "-o", tmp_path / "out.html")
        return (tmp_path / "out.html").read_text("utf-8")

    assert "（空）" in page(*cases, "--group", "site")
    detections, truth = scenes.simulated(pictures=20).coco(tmp_path)
    detected = page(detections, "--labels", truth, "--page-for", "bolt")
    assert "<b>背景</b>" in detected and "nothing" not in detected
    assert set(made_up.SIZES) == {*boxes.PIXEL_BANDS[1], *boxes.SHARE_BANDS[1]}
    mail = write("label,score\nspam,0.9\nnot spam,0.2\nspam,0.6\nnot spam,0.7\n", "mail.csv")
    assert "<b>not spam</b>" in page(mail, "--positive", "spam")
    pets = write("label,a,b,c\na,.8,.1,.1\nb,.2,.7,.1\nc,.2,.2,.6\n", "pets.csv")
    assert "<b>非 a</b>" in page(pets, "--page-for", "a")
