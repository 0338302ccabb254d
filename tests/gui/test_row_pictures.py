"""The Rows tab's preview of pictures."""

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from prgui.content.palette import DARK
from prgui.gui.files import choosers
from tests.gui.driver import LEFT, PLAIN
from tests.scenes import HEIGHT, WIDTH, Scene

A, B, C, D = ([left, 200, 100, 100] for left in (20, 170, 320, 470))
SCENE = Scene(
    2,
    [(0, 0, A, False), (0, 0, B, False), (0, 0, C, False), (0, 1, D, False), (1, 0, A, False)],
    [(0, 0, A, 0.9), (0, 0, B, 0.3), (0, 0, D, 0.6), (1, 0, A, 0.8), (1, 0, C, 0.7)],
)


def draw(folder, size=(WIDTH, HEIGHT)):
    folder.mkdir()
    for n in range(2):
        Image.new("RGB", size, "white").save(folder / f"frame{n}.jpg")


def rows_of(user, *paths):
    user.open(*paths)
    user.type(user.tab.threshold, "0.5")
    user.menu("tab.rows")
    user.wait()
    return user.space.pages["rows"]


def pick(user, tab, line):
    user.click(tab.table.viewport(), tab.table.visualRect(tab.table.rows.index(line, 0)).center())
    user.wait()


def drawn(tab):
    return {box.box[0]: box.cell for box in tab.preview.canvas.boxes}


def test_mistakes_are_listed_and_the_clicked_one_is_shown(user):
    draw(user.folder / "images")
    tab = rows_of(user, *SCENE.coco(user.folder))
    scores = user.column(tab.table, "Score")
    assert dict(zip(scores, user.column(tab.table, "Outcome"), strict=True)) == {
        "": "missed", "0.3": "missed", "0.6": "false alarm", "0.7": "false alarm",
    }  # fmt: skip
    assert not tab.choices["tn",].isVisible()
    pick(user, tab, scores.index("0.7"))
    assert (tab.preview.name.text(), drawn(tab)) == ("frame1.jpg", {20: "tp", 320: "fp"})
    assert tab.preview.canvas.accessibleDescription() == "✓ 0.800, ✕ false alarm 0.700"


def test_the_boxes_follow_the_slider_and_the_picture_stays(user):
    draw(user.folder / "images")
    tab = rows_of(user, *SCENE.coco(user.folder))
    pick(user, tab, user.column(tab.table, "Score").index("0.3"))
    assert drawn(tab)[170] == "fn"
    slider = tab.bar.slider
    start, end = (QPoint(round(slider.width() * x), slider.height() // 2) for x in (0.5, 0.99))
    QTest.mousePress(slider, LEFT, PLAIN, start)
    QTest.mouseMove(slider, end)
    QTest.mouseRelease(slider, LEFT, PLAIN, end)
    user.wait()
    assert "0.3" not in user.column(tab.table, "Score")
    assert (drawn(tab)[170], drawn(tab)[320]) == ("tp", "fn")


@pytest.mark.parametrize("dialect", ["coco", "yolo"])
def test_a_box_is_painted_where_it_lies_on_the_picture(user, dialect):
    paths = SCENE.coco(user.folder)
    if dialect == "yolo":
        paths = SCENE.yolo_detections(user.folder / "run"), SCENE.yolo_truth(user.folder / "true")
    draw(user.folder / "images")
    canvas = rows_of(user, *paths).preview.canvas
    frame, shot = canvas.frame(), canvas.grab().toImage()
    x, y = frame.left() + frame.width() * 120 / WIDTH, frame.top() + frame.height() * 250 / HEIGHT
    assert QColor(DARK.good) in [shot.pixelColor(int(x) + n, int(y)) for n in (-1, 0, 1)]


def test_the_filter_keeps_to_a_picture_or_says_what_it_takes(user):
    tab = rows_of(user, *SCENE.coco(user.folder))
    user.type(tab.filter, "picture=frame1.jpg")
    user.wait()
    assert user.column(tab.table, "Score") == ["0.7"]
    user.type(tab.filter, "colour=red")
    user.wait()
    assert tab.why.text().startswith("Filter by picture or score")


def test_a_chosen_folder_is_remembered(user, monkeypatch):
    draw(folder := user.folder / "elsewhere")
    monkeypatch.setattr(choosers, "folder_of_pictures", lambda *_: str(folder))
    tab = rows_of(user, *SCENE.coco(user.folder))
    assert not tab.preview.isVisible()
    user.click(tab.preview.choose)
    user.wait()
    assert tab.preview.canvas.pixels.full_size == (WIDTH, HEIGHT)
    user.quit()
    user.start()
    assert rows_of(user, *SCENE.coco(user.folder)).preview.canvas.pixels


def test_a_missing_picture_and_one_of_another_size_are_said(user):
    draw(user.folder / "images", (160, 120))
    (user.folder / "images/frame1.jpg").unlink()
    tab = rows_of(user, *SCENE.coco(user.folder))
    assert tab.preview.caution.isVisible()
    pick(user, tab, user.column(tab.table, "Score").index("0.7"))
    assert 'no picture "frame1.jpg"' in tab.preview.canvas.text
    assert not tab.preview.caution.isVisible()


@pytest.mark.parametrize("title", ["id", "filename", "image_path"])
def test_a_classifier_whose_ids_are_pictures_has_the_preview(user, write, title):
    draw(user.folder / "images")
    rows = "images/frame0.jpg,1,0.2\nimages/frame1.jpg,0,0.1\nb.jpg,1,0.9\nc.jpg,0,0.3\n"
    tab = rows_of(user, write(f"{title},label,score\n{rows}"))
    assert tab.preview.canvas.pixels and tab.preview.name.text() == "images/frame0.jpg"
    assert tab.preview.key.text() == "Actual: 1. Score: 0.2. Outcome: missed."


def test_other_rows_have_no_controls_for_pictures(user, write):
    tab = rows_of(user, write("id,label,score\na,1,0.2\nb,0,0.1\n"))
    assert not any(part.isVisible() for part in (tab.preview, tab.preview.choose, tab.bar))


def test_the_sample_finds_its_own_pictures(user):
    user.click(user.window.welcome.samples[-1])
    user.wait()
    user.menu("tab.rows")
    user.wait()
    assert user.space.pages["rows"].preview.canvas.pixels.full_size == (480, 360)
