"""Setting and ending a split in the window, and what Export then offers."""

from prgui import opening
from prgui.core.data.options import Options
from prgui.gui.files.export_dialog import ExportDialog
from prgui.opening import Request
from prgui.recovery import recover
from prgui.saved.draft import Draft
from prgui.saved.outline import Outline
from prgui.settings import Settings
from tests.test_splits import HEADER, ROWS, table

SPLIT = Options(where=("split=val,test",), tune_where=("split=val",))
FULL_RECALL = Settings(pick="recall=1")


def take_threshold_from(user, start):
    menu = user.window.menus.model.actions()[-1].menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(start)).trigger()
    user.wait()


def open_split(user, write, options=SPLIT):
    user.window.opener.request(Request((write(table(HEADER, ROWS)),), options, FULL_RECALL))
    user.wait()


def test_one_click_takes_the_offered_split_and_the_miss_comes_first(user, write):
    open_split(user, write, Options())
    user.store.look(user.store.analysis.entries[0].id)
    notices = user.space.notices
    assert notices.notices[0].code == "split_column"
    user.click(notices.bar.offer)
    user.wait()
    assert user.store.entry.predictions.source.reading.where == ("split=val,test",)
    assert user.store.analysis.point(user.store.entry).threshold == 0.6
    assert notices.notices[0].code == "goal_missed"


def test_the_menu_sets_a_split_and_ends_it(user, write):
    open_split(user, write, Options(where=SPLIT.where))
    take_threshold_from(user, "Some rows")
    dialog = user.window.opener.dialog
    user.type(dialog.tune_where, "split=val")
    user.wait()
    user.click(dialog.accept_button)
    assert user.store.entry.curve.size == (6, 4)
    take_threshold_from(user, "Its own rows")
    assert user.store.entry.curve.size == (10, 6)


def test_export_recommends_by_the_rule_and_draws_the_selected_model(user, write):
    open_split(user, write)
    user.store.look(user.store.analysis.entries[0].id)
    user.menu("export")
    dialog = user.window.findChild(ExportDialog)
    assert (dialog.recommend.currentText(), dialog.model.currentText()) == ("b_score", "a_score")
    dialog.reject()


def test_a_split_is_recovered(write):
    work = opening.open_files(Request((write(table(HEADER, ROWS)),), SPLIT, FULL_RECALL))
    back = recover(Draft(Outline.of(work))).analysis
    assert [back.point(entry).threshold for entry in back.entries] == [0.6, 0.3]
