"""1366×768 at 150%, less a task bar and a title bar: all fits, and nothing scrolls sideways."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QDialog, QWidget

from prgui.content.figures.views import STRIP
from prgui.core.data.options import Options
from prgui.core.decisions.rules import RULES
from prgui.gui.files import choosers
from prgui.gui.shell.lesson import STEPS
from prgui.gui.shell.window import Window
from prgui.gui.widgets import room
from prgui.gui.widgets.layout import STRETCH, frame
from prgui.opening import Request
from prgui.settings import Settings

SMALL = QSize(894, 432)
LONG = "gradient boosting with three hundred trees, tuned on last winter's payments "


@pytest.fixture(params=["en", "zh"])
def small(request, user, monkeypatch):
    monkeypatch.setattr(room, "on_screen", lambda widget: SMALL)
    user.menu(f"language.{request.param}")
    user.window.resize(SMALL)
    return user


@pytest.fixture
def payments(tmp_path):
    rng = np.random.default_rng(0)
    label = rng.random(600) < 0.3
    scores = {f"score {LONG}{n}": (label * 0.3 + rng.random(600) * 0.7).round(3) for n in (1, 2)}
    others = {
        "amount": rng.integers(1, 9000, 600),
        "country": rng.choice(["DE", LONG], 600),
        "date": pd.date_range("2026-01-01", periods=600).date,
        f"rule {LONG}": (label ^ (rng.random(600) < 0.2)).astype(int),
    }
    path = tmp_path / f"{LONG}.csv"
    pd.DataFrame({"label": label.astype(int), **scores, **others}).to_csv(path, index=False)
    roles = {"amount": "amount", "group": "country", "time": "date", "decision": f"rule {LONG}"}
    return Request((str(path),), Options.of(**roles), Settings(review="top=50"))


def fits(user, scene, window=None):
    user.wait()
    user.pump()
    window = window or user.window
    assert window.size().boundedTo(SMALL) == window.size(), scene
    for scroller in window.findChildren(room.Scroller):
        assert not scroller.horizontalScrollBar().isVisible(), scene


def every_tab_fits(user, scene):
    for tab in user.store.offered_tabs:
        user.menu(f"tab.{tab}")
        fits(user, f"{scene}-{tab}")
    user.menu("tab.threshold")


def dialog_fits(user, scene):
    user.wait()
    [dialog] = [each for each in user.window.findChildren(QDialog) if each.isVisible()]
    fits(user, scene, dialog)
    return dialog


def test_every_goal_view_and_tab_fits_with_money_a_review_band_and_long_names(
    small, payments, monkeypatch
):
    small.window.opener.request(payments)
    small.wait()
    for rule in RULES:
        small.choose(small.space.goal.rule, rule)
        if small.space.goal.guarantee.isVisible():
            small.space.goal.guarantee.click()
        if rule == "top":
            small.choose(small.space.goal.budget.period, "day")
        fits(small, f"goal-{rule}")
    small.choose(small.space.goal.rule, "loss")
    for view in STRIP:
        small.store.show_strip(view)
        fits(small, f"view-{view}")
    small.store.show_strip(None)
    monkeypatch.setattr(choosers, "files_to_open", lambda *asked: payments.paths)
    small.menu("like_this")
    small.wait()
    assert len(small.store.offered_tabs) == len(small.store.tabs)
    every_tab_fits(small, "money")


def test_the_welcome_the_lesson_and_a_detector_fit(small):
    fits(small, "welcome")
    small.menu("lesson")
    for step in range(len(STEPS)):
        fits(small, f"lesson-{step}")
        small.click(small.window.lesson.next)
    small.menu("sample.simulated-parts")
    small.wait()
    every_tab_fits(small, "detector")


def test_classes_fit(small, tmp_path):
    rng = np.random.default_rng(0)
    names = [f"{LONG}{n}" for n in range(4)]
    table = pd.DataFrame(rng.dirichlet([1] * 4, 200), columns=names)
    table.assign(label=rng.choice(names, 200)).to_csv(tmp_path / "classes.csv", index=False)
    small.open(tmp_path / "classes.csv")
    every_tab_fits(small, "classes")
    small.menu("tab.compare")
    small.click(small.space.pages["compare"].by_class)
    fits(small, "classes-matrix")


def test_every_dialog_fits(small, payments):
    small.window.opener.request(payments)
    small.wait()
    for key in ("reading", "slice", "require", "table", "keys", "about", "manual"):
        small.menu(key)
        dialog_fits(small, key).reject()
    for key in ("partial_area", "positives"):
        getattr(small.tab.views, key).trigger()
        dialog_fits(small, key).reject()
    small.menu("export")
    dialog = dialog_fits(small, "export")
    for kind in (".pdf", ".png", ".csv"):
        small.choose(dialog.kind, kind)
        fits(small, f"export{kind}", dialog)
    dialog.reject()


def test_a_size_that_is_remembered_from_a_larger_screen_is_cut_down(user, monkeypatch):
    user.quit()
    monkeypatch.setattr(room, "on_screen", lambda widget: SMALL)
    user.window = Window()
    assert user.window.size() == SMALL


def test_the_models_fold_away_only_in_a_narrow_window_and_come_out_to_be_renamed(user):
    user.menu("sample.shirts")
    user.wait()
    assert (user.space.models.isVisible(), user.space.unfold.isVisible()) == (True, False)
    user.window.resize(SMALL)
    user.wait()
    assert (user.space.models.isVisible(), user.space.unfold.isVisible()) == (False, True)
    user.rename("mine")
    assert "mine" in user.names()
    assert user.window.size() == SMALL


def test_roc_is_beside_the_curve_only_where_both_can_be_read(user):
    user.menu("sample.shirts")
    user.wait()
    user.menu("strip.roc")
    user.wait()
    assert user.tab.strip.y() == user.tab.plot.y()
    user.window.resize(SMALL)
    user.wait()
    assert user.tab.strip.x() == user.tab.plot.x()


def test_the_notes_under_the_metrics_have_room_for_all_their_lines(user):
    user.menu("sample.shirts")
    user.wait()
    for note in (user.tab.metrics.against_pin, user.tab.metrics.outlook):
        assert note.height() >= note.heightForWidth(note.width()) > note.fontMetrics().height()


def test_a_flow_is_a_row_until_that_is_too_wide(user):
    parts = [QWidget() for _part in range(3)]
    for part in parts:
        part.setFixedSize(100, 20)
    holder = frame(room.flow(*parts[:2], STRETCH, parts[2], spacing=10))
    for width, height, last in ((400, 20, (300, 0)), (250, 44, (0, 24)), (100, 68, (0, 48))):
        assert holder.heightForWidth(width) == height
        holder.layout().setGeometry(QRect(0, 0, width, height))
        assert parts[2].pos().toTuple() == last
    holder.deleteLater()
