"""Setting requirements in the window, and seeing whether they are met."""

from prgui.core import edits
from prgui.gui.goal.requirements import RequirementsDialog
from prgui.opening import Request
from tests.test_gate import ROWS


def open_dialog(user, write):
    user.window.opener.request(Request((write(ROWS),)))
    user.wait()
    assert user.space.requirements.height() == 0
    user.menu("require")
    return user.window.findChild(RequirementsDialog)


def test_the_line_appears_follows_the_threshold_and_goes_with_undo(user, write):
    dialog, line, store = open_dialog(user, write), user.space.requirements, user.store
    dialog.lines.setPlainText("recall>=0.75\n\nfp<=0")
    assert dialog.results.text().count("✓") == 2
    user.click(dialog.go)
    assert line.verdict.isVisible()
    assert line.verdict.text() == "✓ good_score meets the 2 requirements."
    store.do("Move", edits.set_threshold, store.analysis.recommended().id, 0.8)
    assert "0.25 too low" in line.details.text()
    user.menu("undo")
    user.menu("undo")
    assert not line.verdict.isVisible()


def test_a_misspelt_figure_keeps_the_dialog_open(user, write):
    dialog = open_dialog(user, write)
    dialog.lines.setPlainText("recal>=0.9")
    user.click(dialog.go)
    assert 'Did you mean "recall"' in dialog.error.text()
    assert dialog.isVisible() and not user.store.analysis.requirements
    dialog.reject()
