import io
import re
import shutil
import zipfile

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from matplotlib.font_manager import fontManager
from pypdf import PdfReader

import prgui
from prgui import export
from prgui.api import unwrap
from prgui.content.figures.figure import Axis, Figure, Tile
from prgui.content.language import in_language
from prgui.content.scripts import font_advice
from prgui.core.errors import Refusal
from prgui.export import columns, fonts, lettering, pictures

LABELS, SCORES = [0, 1, 0, 1, 1], [0.1, 0.9, 0.5, 0.4, 0.8]
ANALYSIS = prgui.compare(LABELS, {"a": SCORES, "b": SCORES[::-1]})


@pytest.fixture
def no_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", list)


@pytest.fixture
def apt(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)


def face(family, characters):
    built = FontBuilder(1000)
    built.setupGlyphOrder([".notdef", "any"])
    built.setupCharacterMap(dict.fromkeys(map(ord, characters), "any"))
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((0, 500)), pen.lineTo((500, 0)), pen.closePath()
    built.setupGlyf(dict.fromkeys([".notdef", "any"], pen.glyph()))
    built.setupHorizontalMetrics(dict.fromkeys([".notdef", "any"], (1000, 0)))
    built.setupHorizontalHeader(ascent=800, descent=-200)
    built.setupNameTable({"familyName": family, "styleName": "Regular"})
    built.setupOS2()
    built.setupPost()
    return built.font


def test_a_collection_gives_its_simplified_face_unless_the_text_is_japanese(monkeypatch, tmp_path):
    collection = TTCollection()
    collection.fonts = [face(f"Trial {region}", "直の") for region in ("JP", "SC", "TC")]
    collection.save(path := str(tmp_path / "trial.ttc"))
    monkeypatch.setattr(fonts, "_system_fonts", lambda: [path])
    monkeypatch.setattr(fontManager, "ttflist", list(fontManager.ttflist))
    assert fonts.for_text("直").families == ("DejaVu Sans", "Trial SC")
    assert fonts.for_text("直の").families == ("DejaVu Sans", "Trial JP")
    assert not fonts.has_bold("Trial SC")


@pytest.mark.parametrize(
    ("name", "script", "package"),
    [
        ("森林。", "Chinese", "fonts-noto-cjk"),
        ("모델", "Korean", "fonts-noto-cjk"),
        ("हिन्दी", "Devanagari, as in Hindi", "fonts-noto-core"),
        ("ไทย", "Thai", "fonts-noto-core"),
        ("ខ្មែរ", "Khmer", "fonts-noto-core"),
    ],
)
def test_advice_names_the_script_and_its_package(name, script, package, apt):
    (advice,) = font_advice(name)
    assert f"({script})" in advice
    assert f"sudo apt install {package}" in advice


def test_without_apt_the_advice_names_a_font_for_each_script(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    thai, chinese = font_advice("林ไ")
    assert thai.endswith("such as Noto Sans Thai.")
    assert chinese.endswith("such as Noto Sans CJK SC.")


@pytest.mark.parametrize("suffix", [".pdf", ".docx", ".png", ".tiff", ".svg"])
def test_a_language_without_a_font_is_refused_with_both_cures(suffix, no_fonts, apt, tmp_path):
    with pytest.raises(prgui.InputError, match=r"fonts-noto-cjk.*lang='en'"):
        prgui.report(ANALYSIS, tmp_path / f"r{suffix}", lang="zh")
    assert not list(tmp_path.iterdir())
    prgui.report(ANALYSIS, tmp_path / f"r{suffix}", lang="en")
    assert (tmp_path / f"r{suffix}").stat().st_size


def test_a_web_page_needs_no_font_where_it_is_written(no_fonts, apt, tmp_path):
    with pytest.warns(UserWarning, match="fonts-noto-cjk") as warned:
        prgui.report(ANALYSIS, path := tmp_path / "r.html", lang="zh")
    assert len(warned) == 1
    assert '<html lang="zh-CN">' in path.read_text("utf-8")
    assert "召回率</text>" in path.read_text("utf-8")


def test_one_figure_is_written_in_the_language_of_its_style(no_fonts, tmp_path):
    figure, style = Figure("", Axis("x"), Axis("y")), export.Style(language="zh")
    with pytest.raises(Refusal, match="language_needs_font"):
        export.write_figure(unwrap(ANALYSIS), figure, tmp_path / "f.png", style)


def test_the_words_in_tiles_are_checked_too(no_fonts):
    figure = Figure("", Axis("x"), Axis("y"), tiles=(Tile(0, 0, "ink", 0.1, "ไทย", "1", ""),))
    pictures.render(figure, "png", export.Style(), cautions := [])
    assert "(Thai)" in cautions[0]


def test_an_svg_has_outlines_only_if_it_needs_a_font_of_the_system(tmp_path):
    for lang in ("en", "zh"):
        prgui.report(ANALYSIS, tmp_path / f"{lang}.svg", lang=lang)
    assert "<text" in (tmp_path / "en.svg").read_text("utf-8")
    assert "<text" not in (tmp_path / "zh.svg").read_text("utf-8")
    assert "<desc>召回率</desc>" in (tmp_path / "zh.svg").read_text("utf-8")


def test_a_chinese_pdf_says_its_language_and_its_text_can_be_copied(tmp_path):
    prgui.report(ANALYSIS, path := tmp_path / "r.pdf", lang="zh")
    pdf = PdfReader(path)
    assert pdf.root_object["/Lang"] == "zh-CN"
    assert "召回率" in "".join(page.extract_text() for page in pdf.pages)


def test_word_is_given_a_chinese_font_and_language_beside_the_latin(tmp_path):
    prgui.report(ANALYSIS, path := tmp_path / "r.docx", lang="zh")
    styles = zipfile.ZipFile(io.BytesIO(path.read_bytes())).read("word/styles.xml").decode()
    assert re.search('<w:lang w:val="en-US" w:eastAsia="zh-CN"', styles)
    assert 'w:eastAsia="SimSun"' in styles


def test_chinese_stands_upright_in_a_crowded_matrix_and_latin_is_turned():
    ticks = tuple((n + 0.5, name) for n, name in enumerate(["套头毛衣", "T恤", "sandal"] * 4))
    tiles = (Tile(0, 0, "ink", 0.1, "", "1", ""),)
    figure = Figure("", Axis("预测", 0, 12, ticks), Axis("实际", 0, 12, ticks), tiles=tiles)
    with in_language("zh"):
        svg = pictures.inline_svg(figure, export.Style(size=(85, 85)), [], one_font=False)
    assert set(re.findall(r"rotate\(-90[^>]*>([^<]*)</text>", svg)) == {"sandal"}
    assert {"实", "际", "套", "T", "套头毛衣"} <= set(re.findall(">([^<]*)</text>", svg))


def test_chinese_wraps_by_its_width_and_no_line_starts_with_a_closing_mark():
    assert lettering.wrapped("一二三四五六七八", 8) == "一二三四\n五六七八"
    assert lettering.wrapped("一二三四，五六七", 8) == "一二三四，\n五六七"


def test_a_table_may_break_a_long_chinese_name_but_no_number():
    assert columns.words("上海交通大学医学院 0.191") == ["上海交通大", "学医学院", "0.191"]
