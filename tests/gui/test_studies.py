from prgui.gui.threshold.study_dialogs import PartialAreaDialog, PositivesDialog

ROWS = "label,score\n" + "1,0.9\n" * 18 + "1,0.5\n" * 2 + "0,0.5\n" * 180


def test_calibration_is_behind_the_menu_and_gives_its_verdict(user, write):
    user.open(write(ROWS))
    views = user.tab.views
    shown = [link.text() for link in (*views.links.values(), views.more) if link.isVisible()]
    assert shown == ["Scores", "ROC", "By threshold", "More ▾"]
    views.folded["calibration"].trigger()
    user.wait()
    assert user.tab.strip.remark.text().startswith("The scores are too high")
    assert (views.more.text(), views.more.isChecked()) == ("Calibration ▾", True)
    views.folded["calibration"].trigger()
    assert not user.tab.strip.isVisible()


def test_only_probabilities_are_offered_a_decision_curve(user, write):
    user.open(write("label,score\n1,7\n0,3\n1,2\n0,1\n"))
    offered = [key for key, action in user.tab.views.folded.items() if action.isVisible()]
    assert offered == ["calibration", "gains"]


def test_the_partial_area_is_set_in_a_dialog_and_can_be_undone(user, write):
    user.open(write(ROWS))
    user.tab.views.partial_area.trigger()
    dialog = user.window.findChild(PartialAreaDialog)
    dialog.limit.setText("120")
    user.click(dialog.go)
    assert "up to 100%" in dialog.error.text()
    dialog.limit.setText("10")
    user.click(dialog.go)
    user.wait()
    assert "rate of 10%, the scaled area is 0.950." in user.tab.strip.remark.text()
    user.menu("undo")
    assert "scaled area" not in user.tab.strip.remark.text()


def test_the_positives_needed_follow_the_typing(user, write):
    user.open(write(ROWS))
    user.tab.views.positives.trigger()
    dialog = user.window.findChild(PositivesDialog)
    assert dialog.answer.text() == (
        "A recall of 90% ± 5% takes 141 positives. If 10% are positive, that is about 1,400 rows."
    )
    dialog.margin.setText("60")
    assert "below 50%" in dialog.answer.text()
    dialog.accept()
