import gettext
import subprocess
import sys

import pytest

from prgui.content import language
from prgui.content.palette import DARK
from prgui.gui.shell import window
from prgui.gui.state import preferences
from prgui.gui.state.tab import Tab

ROWS = "label,score\n1,0.9\n0,0.4\n1,0.5\n0,0.1\n"
IMPORTS = """
import sys, prgui.gui
print("PySide6" in sys.modules)
from prgui.gui import app
from prgui.gui.shell.window import Window
qt, window = app.application(), Window()
print("pyqtgraph" in sys.modules)
"""


def test_the_package_loads_no_qt_and_the_welcome_view_no_plots():
    done = subprocess.run([sys.executable, "-c", IMPORTS], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "False"], done.stderr


def test_a_tab_is_offered_only_while_it_applies(user, write, monkeypatch):
    page = "prgui.gui.widgets.store_view:StoreView"
    pairs = Tab("pairs", "Pairs", page, applies=lambda analysis: len(analysis.entries) > 1)
    monkeypatch.setattr(window, "TABS", (*window.TABS, pairs))
    user.quit()
    user.start()
    last = user.space.tabs.count() - 1

    def offered():
        return user.space.tabs.isTabVisible(last), user.window.menus.actions[
            "tab.pairs"
        ].isVisible()

    user.open(write(ROWS))
    assert offered() == (False, False)
    user.open(write(ROWS, "other.csv"))
    assert offered() == (True, True)
    user.menu("tab.pairs")
    assert (user.space.pages["pairs"].isVisible(), user.space.tabs.currentIndex()) == (True, last)
    user.menu("remove")
    assert offered() == (False, False)
    assert (user.tab.isVisible(), user.space.tabs.currentIndex()) == (True, 0)


@pytest.mark.parametrize("remembered", ["dark", "Dark"])
def test_the_remembered_theme_applies_also_as_version_1_0_0_spells_it(user, remembered):
    user.quit()
    preferences.memory().setValue("theme", remembered)
    user.start()
    assert user.store.palette == DARK
    assert user.window.menus.actions["theme.dark"].isChecked()


def test_the_places_of_the_splitters_are_remembered(user, write):
    user.open(write(ROWS))
    user.space.setSizes([300, 900])
    sizes = user.space.sizes()
    user.quit()
    user.start()
    user.open(write(ROWS))
    assert user.space.sizes() == sizes
    kept = {key for key in preferences.memory().allKeys() if key.startswith("layout/")}
    assert kept == {"layout/models", "layout/strip", "layout/compare"}


class Marked(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


def test_the_window_works_in_another_language(user, write, monkeypatch):
    marked = Marked()
    monkeypatch.setattr(language, "catalogue", lambda code: marked)
    user.quit()
    user.start()
    user.open(write(ROWS))
    user.type(user.tab.threshold, "0.3")
    actions = user.window.menus.actions
    unmarked = [key for key, action in actions.items() if not action.text().startswith("«")]
    assert [key for key in unmarked if not key.startswith("language.")] == []
    assert actions["undo"].text() == "«&Undo: «Move the threshold»»"
    user.menu("tab.rows")
    user.wait()
    assert user.space.tabs.tabText(user.space.tabs.currentIndex()) == "«Rows»"
    assert user.space.pages["rows"].summary.text().endswith(": 1 row, the most confident first.»")


def test_a_notice_applies_its_cure_in_one_step_that_can_be_undone(user, write):
    user.open(write("label,score,weight\n1,0.9,3\n0,0.4,2\n1,0.5,1\n0,0.1,1\n"))
    user.rename("mine")
    assert user.space.notices.bar.offer.text() == 'Row weight: "weight"'
    user.click(user.space.notices.bar.offer)
    user.wait()
    assert (user.names(), user.matrix()) == (["mine"], (4, 0, 0, 3))
    user.menu("undo")
    assert user.matrix() == (2, 0, 0, 2)
