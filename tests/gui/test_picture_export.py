import pytest
from PySide6.QtCore import Qt

from prgui.gui.compare.tab import CompareTab
from prgui.gui.files.export_dialog import ExportDialog
from prgui.gui.threshold.strip import Strip

ROWS = "label,score_a,score_b\n1,0.9,0.6\n0,0.3,0.7\n1,0.5,0.8\n0,0.6,0.1\n"


def picture_dialog(user, kind):
    user.menu("export")
    dialog = user.window.findChild(ExportDialog)
    user.choose(dialog.kind, kind)
    return dialog


@pytest.mark.parametrize(("kind", "style"), [(".tiff", "dpi=100"), ("figure.pdf", "pdf")])
def test_the_command_makes_the_picture_that_the_dialog_does(user, write, run, qtbot, kind, style):
    user.open(source := write(ROWS))
    dialog = picture_dialog(user, kind)
    user.choose(dialog.figure, "roc")
    user.choose(dialog.picture.preset, "one")
    dialog.picture.models.item(0).setCheckState(Qt.CheckState.Unchecked)
    dialog.picture.font.setText("9")
    dialog.picture.dpi.setText("100")
    dialog.picture.grey.setChecked(True)
    qtbot.waitUntil(dialog.preview.isEnabled, timeout=60_000)
    shown, [model] = dialog.preview.pixmap().toImage(), dialog.picture.ticked()
    assert shown.allGray() and shown.width() / shown.height() == pytest.approx(0.85, abs=0.01)
    user.click(dialog.go)
    user.wait()
    from_window = user.written.read_bytes()
    run(
        "report", source, "--figure", "roc", "--figure-size", "85x100", "--figure-model", model,
        "--figure-style", f"grey,font=9,{style}", "-o", user.written,
    )  # fmt: skip
    assert from_window == user.written.read_bytes()


def test_choices_that_make_no_picture_are_explained_and_not_exported(user, write):
    user.open(write(ROWS))
    dialog = picture_dialog(user, ".png")
    dialog.picture.font.setText("90")
    user.click(dialog.go)
    assert dialog.isVisible() and "from 5 to 24" in dialog._error.text()
    dialog.reject()


def test_roc_plots_are_square_on_screen(user, write, qtbot):
    def is_square(plot):
        return plot.box.height() > 150 and abs(plot.box.width() - plot.box.height()) <= 2

    user.open(write(ROWS))
    user.store.look(tab="threshold")
    user.store.show_strip("roc")
    qtbot.waitUntil(lambda: is_square(user.window.findChild(Strip).plot))
    user.store.look(tab="compare")
    user.store.show_roc(True)
    plot = user.window.findChild(CompareTab).plot
    qtbot.waitUntil(lambda: is_square(plot))
    user.store.show_roc(False)
    qtbot.waitUntil(lambda: plot.box.width() > 1.2 * plot.box.height())
