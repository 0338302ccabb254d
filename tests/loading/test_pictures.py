"""Finding and reading the picture that a row names."""

from contextlib import suppress

import numpy as np
import pytest
from PIL import Image

from prgui.core.errors import Refusal
from prgui.loading.boxes import yolo
from prgui.loading.pictures import find, folder_beside, read_picture


def picture(path, size=(8, 6)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size).save(path)
    return path.resolve()


def refusal(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return caught.value.message.code


@pytest.mark.parametrize(
    "name", ["1.png", "1", "cats/1.png", "/data/cats/1.png", r"C:\data\cats\1.png", "../cats/1.png"]
)
def test_a_picture_is_found_however_its_folder_is_spelt(tmp_path, name):
    file = picture(tmp_path / "cats/1.png")
    assert find(tmp_path / "cats", name) == file


def test_a_namesake_in_another_folder_is_taken_only_where_files_name_pictures(tmp_path):
    file = picture(tmp_path / "cats/1.png")
    assert refusal(find, file.parent, "dogs/1.png") == "picture_missing"
    assert find(file.parent, "elsewhere/1.png", by_file=True) == file


@pytest.mark.parametrize("by_file", [False, True])
def test_no_name_leads_outside_the_folder(tmp_path, by_file):
    outside, folder = picture(tmp_path / "private.png"), picture(tmp_path / "in/1.png").parent
    for name in ("../private.png", r"..\private.png", str(outside), "a/../../private"):
        assert refusal(find, folder, name, by_file) == "picture_outside"
    for name in ("", "nul\0.png", "x" * 5000):
        assert refusal(find, folder, name, by_file) == "picture_missing"


@pytest.mark.parametrize("by_file", [False, True])
def test_no_link_leads_outside_the_folder(tmp_path, by_file):
    link = picture(tmp_path / "in/1.png").with_name("link.png")
    with suppress(OSError):
        link.symlink_to(picture(tmp_path / "private.png"))
    if not link.is_symlink():
        pytest.skip("Windows lets few users make links, and Wine none")
    assert refusal(find, link.parent, link.name, by_file) == "picture_outside"


@pytest.mark.parametrize(
    ("truth", "folder"),
    [
        ("labels/val/", "images/val"),
        ("labels/", "images"),
        ("Annotations/", "JPEGImages"),
        ("annotations/instances_val2017.json", "val2017"),
        ("annotations/instances_val2017.json", "images/val2017"),
        ("truth.json", "."),
    ],
)
def test_the_usual_folder_is_found_beside_the_truth(tmp_path, truth, folder):
    (tmp_path / truth.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
    assert folder_beside(tmp_path / truth, ["1"], True) is None
    picture(tmp_path / folder / "1.jpg")
    assert folder_beside(tmp_path / truth, ["0", "1"], True) == tmp_path / folder


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp"])
def test_a_picture_is_turned_as_its_exif_says(tmp_path, suffix):
    stored, exif = Image.new("RGB", (64, 32)), Image.Exif()
    stored.paste("white", (0, 0, 32, 32))
    exif[0x0112] = 6  # Clockwise, so that the left is the top.
    stored.save(file := tmp_path / f"a.{suffix}", exif=exif)
    read = read_picture(file)
    assert read.size == read.full_size == yolo._size(file) == (32, 64)
    assert read.rgb[0] > 200 > 50 > read.rgb[-1]


def test_a_large_picture_is_shrunk_but_keeps_its_measure(tmp_path):
    read = read_picture(picture(tmp_path / "a.jpg", (6400, 3200)))
    assert (read.size, read.full_size) == ((1600, 800), (6400, 3200))


def test_deep_greys_are_stretched(tmp_path):
    Image.fromarray(np.array([[1000, 1400, 3040]], np.uint16)).save(tmp_path / "a.png")
    assert list(read_picture(tmp_path / "a.png").rgb[::3]) == [0, 50, 255]


def test_a_damaged_or_huge_picture_is_refused(tmp_path):
    file = picture(tmp_path / "a.png", (300, 300))
    file.write_bytes(file.read_bytes()[:100])
    assert refusal(read_picture, file) == "damaged_file"
    file.write_text("no picture")
    assert refusal(read_picture, file) == "not_a_picture"
    for side in (9000, 14000):
        Image.new("1", (side, side)).save(file)
        assert refusal(read_picture, file) == "picture_too_big"
