import io
import re
import time
from datetime import date

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from sklearn.metrics import average_precision_score, roc_auc_score

import prgui
from prgui.api import unwrap
from prgui.content.figures import named
from prgui.content.names import shortened, wrapped
from prgui.export import FORMATS, Style, pictures

RANDOM = np.random.default_rng(3)
LABELS = RANDOM.random(200) < 0.4
SCORES = {name: RANDOM.normal(size=200) + gap * LABELS for name, gap in (("ab", 2), ("cd", 1))}
ANALYSIS = prgui.compare(LABELS, SCORES)


def texts_of(path):
    return " ".join(re.findall(r">([^<>]+)</text>", path.read_text("utf-8")))


@pytest.mark.parametrize("size", [(85, 85), (175, 110), (60, 200)])
def test_a_roc_plot_is_square_on_any_sheet(size):
    sheet = pictures._sheet(named.picture("roc", unwrap(ANALYSIS)), Style(size=size))
    sheet.draw_without_rendering()
    (left, bottom), (right, top) = sheet.axes[0].transData.transform([(0, 0), (1, 1)])
    assert right - left == pytest.approx(top - bottom)


@pytest.mark.parametrize(
    ("figure", "area", "oracle"),
    [("roc", "AUC", roc_auc_score), ("model", "AP", average_precision_score)],
)
def test_a_legend_gives_the_area_with_its_interval_for_the_named_model(
    tmp_path, figure, area, oracle
):
    prgui.report(ANALYSIS, path := tmp_path / "f.svg", figure=figure, figure_model="cd")
    [value] = re.findall(rf"{area} ([\d.]+) \([\d.]+–[\d.]+\)", texts_of(path))
    assert value == f"{oracle(LABELS, SCORES['cd']):.3f}"


@pytest.mark.parametrize("suffix", ["png", "tif", "tiff"])
def test_pixels_follow_the_size_and_the_dpi_and_are_opaque(tmp_path, suffix):
    path = tmp_path / f"f.{suffix}"
    prgui.report(ANALYSIS, path, figure_size=(101.6, 76.2), figure_style="dpi=150")
    with Image.open(path) as picture:
        assert (picture.size, picture.mode) == ((600, 450), "RGB")
        assert picture.format == ("PNG" if suffix == "png" else "TIFF")
        assert picture.info["dpi"] == pytest.approx((150, 150), abs=0.02)


@pytest.mark.parametrize("figure", ["pr", "roc", "model", "scores", "threshold"])
def test_a_grey_picture_has_no_colour(tmp_path, figure):
    prgui.report(ANALYSIS, path := tmp_path / "f.svg", figure=figure, figure_style="grey,font=10")
    colours = set(re.findall(r": #(\w\w)(\w\w)(\w\w)\b", path.read_text("utf-8")))
    assert len(colours) > 2 and all(red == green == blue for red, green, blue in colours)
    assert "10px" in path.read_text("utf-8")


def test_a_pdf_is_a_report_unless_the_picture_is_asked_for(run, tmp_path):
    prgui.report(ANALYSIS, saved := tmp_path / "a.prgui")
    asked = "report", saved, "--figure", "roc", "--figure-size", "127x127", "-o", tmp_path / "f.pdf"
    run(*asked)
    assert "Decision" in PdfReader(asked[-1]).pages[0].extract_text()
    run(*asked, "--figure-style", "pdf")
    [page] = PdfReader(asked[-1]).pages
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx((360, 360))


def test_the_preview_is_the_file(tmp_path):
    prgui.report(ANALYSIS, path := tmp_path / "f.png", figure_style="dpi=80")
    written = Image.open(io.BytesIO(path.read_bytes()))
    shown, _ = pictures.preview(unwrap(ANALYSIS), Style(dpi=80), written.size)
    assert Image.open(io.BytesIO(shown)).tobytes() == written.tobytes()


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"figure_style": "sepia"}, "no style"),
        ({"figure_style": "font=2"}, "from 5 to 24"),
        ({"figure_style": "dpi=many"}, "many"),
        ({"figure_style": "dpi=1200", "figure_size": (500, 500)}, "million pixels"),
        ({"figure_model": "ef"}, "no model"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused(tmp_path, asked, said):
    with pytest.raises(prgui.InputError, match=said):
        prgui.report(ANALYSIS, tmp_path / "f.png", **asked)
    assert not list(tmp_path.iterdir())


def test_text_that_crowds_out_the_plot_is_pointed_out(tmp_path):
    with pytest.warns(UserWarning, match="little room"):
        prgui.report(ANALYSIS, tmp_path / "f.png", figure_size=(50, 50), figure_style="font=20")


def test_names_break_only_between_words():
    name = "gradient_boosting_with_clinical_covariates_v2"
    assert shortened(name) == "gradient_boosting_with_…v2"
    assert wrapped(name, 20) == "gradient_boosting_\nwith_clinical_\ncovariates_v2"
    assert wrapped("HistGradientBoosting", 12) == "HistGradient\nBoosting"
    assert shortened("electroencephalography", 10) == "electroencephalography"
    assert len(shortened("a1" * 500)) == 32


def test_every_format_repeats_exactly_under_a_fixed_date(tmp_path):
    def written():
        for suffix in FORMATS:
            prgui.report(ANALYSIS, tmp_path / f"r{suffix}")
        prgui.report(ANALYSIS, tmp_path / "f.pdf", figure_style="pdf")
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    first = written()
    time.sleep(2)  # The clock in a zip file moves in steps of two seconds.
    assert [name for name, data in written().items() if data != first[name]] == []
    assert b"2023-11-14" in first["r.html"]
    assert "2023-11-14" in PdfReader(tmp_path / "r.pdf").pages[0].extract_text()


def test_a_report_bears_the_day_on_which_it_was_made(tmp_path, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    before = date.today()
    prgui.report(ANALYSIS, path := tmp_path / "r.html")
    assert any(f"· {day}" in path.read_text("utf-8") for day in (before, date.today()))
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "soon")
    with pytest.raises(prgui.InputError, match="whole seconds"):
        prgui.report(ANALYSIS, path)
