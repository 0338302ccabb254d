"""A seeded monkey at the real window. After each action the screen must equal the slow reference.

`PRGUI_ACTIONS` sets the number of actions, which are dealt out in sessions of 250.
"""

import os
import random

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from prgui.content.figures.views import STRIP
from prgui.core import duels, review
from prgui.core.decisions import resampling
from prgui.core.decisions.rules import RULES
from prgui.core.messages import Cure
from prgui.gui.files import choosers
from prgui.gui.files.export_dialog import ExportDialog
from prgui.gui.state import commands
from tests import reference
from tests.gui.driver import Answer
from tests.gui.test_review_band import drag_review_line

SESSION = 250
SESSIONS = int(os.environ.get("PRGUI_ACTIONS", 1000)) // SESSION
BAD = {
    "empty.csv": "",
    "ragged.csv": "label,score\n1,0.9\n0,0,4\n1,0.7\n",
    "odd.csv": "label,score\n1,1\n2,2\n",
}
MENUS = (
    "undo", "undo", "redo", "remove", "hide", "pin", "to_goal", "reload", "reverse", "save",
    "copy.sql", "tab.compare", "tab.rows", "tab.threshold", "tab.threshold", "review",
    "tab.slices", "tab.changes", "like_this", "vocabulary.clinical", "vocabulary.standard",
    *(f"strip.{key}" for key in STRIP),
)  # fmt: skip
ROLES = {"group": "site", "cluster": "site", "time": "date", "amount": "amount", "decision": "rule"}


class Monkey:
    def __init__(self, user, seed):
        self.user, self.rng, self.tables = user, random.Random(seed), {}
        for number in range(4):
            y, s, w = reference.random_rows(4 * seed + number, "whole", most=40)
            table = pd.DataFrame({"label": y & (number < 3 or seed % 2 == 0), "score_a": s})
            if number == 1:
                table["score_b"] = np.where(s > 1, np.inf, s[::-1])
            if number == 2:
                table["sample_weight"] = w
            place = np.arange(len(y))
            table = table.assign(
                site=[f"site {n % 6}" for n in place], amount=place**2 + 0.5,
                date=[f"2026-03-{1 + n % 28:02}" for n in place],
                rule=np.where(place % 3, "no", "yes"),
            )  # fmt: skip
            self.tables[f"good{number}.csv"] = table
            table.to_csv(user.folder / f"good{number}.csv", index=False)
        for name, text in BAD.items():
            (user.folder / name).write_text(text, "utf-8")

    def act(self):
        entries, rng = self.user.store.analysis.entries, self.rng
        actions = {self.open: 4 if len(entries) < 5 else 0.5, self.restart: 0.1, self.reopen: 0.4}
        if entries:
            actions |= {
                self.menu: 14, self.drag: 6, self.type: 3, self.key: 4, self.goal: 3,
                self.select: 3, self.assume: 1, self.rename: 1, self.tune: 1, self.export: 0.3,
                self.role: 3, self.drag_review_line: 2, self.slice: 2,
            }  # fmt: skip
        self.user.answer = rng.choice([Answer.Discard, Answer.Save, Answer.Cancel])
        [action] = rng.choices(list(actions), list(actions.values()))
        action()
        if rng.random() < 0.05:
            self.user.store.jobs.cancel()
        if rng.random() < 0.8:  # Otherwise the next action meets work that is under way.
            self.user.wait()
        if dialog := self.user.window.opener.dialog:
            dialog.reject()
        self.user.pump()

    def open(self):
        names = self.rng.choices(
            [*self.tables, *self.tables, *BAD, "gone.csv"], k=self.rng.randint(1, 2)
        )
        self.user.window.opener.open([str(self.user.folder / name) for name in names])

    def reopen(self):
        self.user.window.opener.open([str(self.user.folder / "analysis.prgui")])

    def restart(self):
        self.open()
        self.user.quit()
        self.user.start()

    def menu(self):
        self.user.menu(self.rng.choice(MENUS))

    def drag(self):
        plots = self.user.tab.plot, self.user.tab.strip.plot, self.user.space.pages["compare"].plot
        for plot in self.rng.sample(plots, 3):
            if plot.isVisible() and plot.marks.cursor is not None:
                return self.user.drag(plot, self.rng.uniform(*plot.box.viewRange()[0]))
        return None

    def drag_review_line(self):
        plot = self.user.tab.plot
        if plot.isVisible() and plot.marks.second is not None:
            drag_review_line(self.user, self.rng.uniform(*plot.box.viewRange()[0]))

    def role(self):
        role, column = self.rng.choice(list(ROLES.items()))
        cure = Cure(role, column) if self.rng.random() < 0.7 else Cure(role)
        commands.amend(self.user.store, role, lambda options: options.cured(cure))

    def slice(self):
        tab = self.user.space.pages["slices"]
        if views := [view for view in tab.views.values() if view.isVisible()]:
            self.user.click(self.rng.choice(views))
            tab.bar.slider.setValue(self.rng.randint(0, tab.bar.slider.maximum()))

    def next_month(self, *asked):
        return [str(self.user.folder / self.rng.choice(list(self.tables)))]

    def type(self):
        if self.user.tab.isVisible():
            texts = [str(round(self.rng.gauss(0, 2), 2)), "inf", "-1e9", "x", "", "0,5"]
            self.user.type(self.user.tab.threshold, self.rng.choice(texts))

    def key(self):
        keys = "Left", "Right", "Home", "End", "PageUp", "Plus", "0"
        QTest.keyClick(self.user.tab.plot, getattr(Qt.Key, f"Key_{self.rng.choice(keys)}"))

    def goal(self):
        bar = self.user.space.goal
        self.user.choose(bar.rule, self.rng.choice([key for key in RULES if key != "match"]))
        if bar.parameters[0][1].isVisible():
            self.user.type(
                bar.parameters[0][1], self.rng.choice(["0", "1", "7", "50", "100", "-3"])
            )
        if bar.guarantee.isVisible() and self.rng.random() < 0.3:
            self.user.click(bar.guarantee)

    def assume(self):
        popover = self.user.space.goal.assumptions
        field = self.rng.choice([popover.prevalence, popover.volume])
        self.user.type(field, self.rng.choice(["", "", "10", "50", "0"]))

    def select(self):
        models, ranking = self.user.space.models.tree, self.user.space.pages["compare"].ranking
        items = models.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
        if items:
            models.setCurrentItem(self.rng.choice(items))
        ranking.select([row.entry for row in ranking.table.rows if self.rng.random() < 0.5])

    def rename(self):
        self.user.rename(self.rng.choice(["<b>a", "{v2}", "a&b", "score_b", " "]))

    def tune(self):
        menu = self.user.window.menus.model.actions()[-1].menu()
        menu.aboutToShow.emit()
        self.rng.choice(menu.actions()).trigger()

    def export(self):
        self.user.menu("export")
        if dialog := self.user.window.findChild(ExportDialog):
            self.user.choose(dialog.kind, self.rng.choice([".json", ".csv", ".xlsx", ".svg"]))
            self.user.click(dialog.go)

    def rows_of(self, entry):
        """The labels, scores and weights as they were written, and the direction."""
        table = self.tables[entry.predictions.source.name]
        weights = table.get("sample_weight", pd.Series(np.ones(len(table)))).to_numpy()
        return (
            table.label.to_numpy(),
            table[entry.predictions.score.column].to_numpy(),
            weights,
            entry.curve.low,
        )

    def weights_in_use(self, y, w):
        assumptions = self.user.store.analysis.assumptions
        if (share := assumptions.prevalence) is not None:
            w = w * w.sum() * np.where(y, share / w[y].sum(), (1 - share) / w[~y].sum())
        return w * (assumptions.volume or w.sum()) / w.sum()

    def threshold_of(self, entry):
        analysis, (y, s, w, low) = self.user.store.analysis, self.rows_of(entry)
        if entry.override is not None:
            return entry.override
        if entry.kept:
            return "unmet" if entry.before.unmet else entry.before.threshold
        if entry.tuned_on is not None:
            return self.threshold_of(analysis.entry(entry.tuned_on))
        if analysis.goal.guarantee or analysis.goal.needs_amounts:  # These have their own tests.
            point = analysis.point(entry)
            return "unmet" if point.shortfall else point.threshold
        if not y.any():
            return None
        return reference.pick(str(analysis.goal), y, s, self.weights_in_use(y, w), low)

    def check(self):
        user, store = self.user, self.user.store
        if store.tab == "rows":  # The last list stays on the screen until the next is ready.
            user.wait()
            if dialog := user.window.opener.dialog:
                dialog.reject()
        message = user.window.messages.message
        assert not (message and "went wrong" in message.text), message.action.args[0]
        assert user.window.welcome.isVisible() == (not store.analysis.entries)
        if not store.analysis.entries:
            return
        assert sorted(user.names()) == sorted(entry.title for entry in store.analysis.entries)
        (y, s, w, low), threshold = self.rows_of(store.entry), self.threshold_of(store.entry)
        band = review.known_band(store.analysis, store.entry)
        line = band.outer.threshold if band else threshold
        if store.tab == "threshold" and threshold == "unmet":
            assert user.matrix() is None
        elif store.tab == "threshold":
            tp, fp, fn, _ = reference.counts(y, s, threshold, w, low)
            assert user.matrix() == (tp, fp, *reference.counts(y, s, line, w, low)[2:])
            if y.any():
                assert float(user.metric("recall")) == pytest.approx(tp / (tp + fn), abs=0.00051)
                assert user.tab.plot.marks.cursor == pytest.approx(tp / (tp + fn))
        elif store.tab == "compare":
            ranking = user.space.pages["compare"].ranking
            models = {e.id for e in store.analysis.entries if e.visible}
            decisions = {e.id for e in duels.decisions(store.analysis)}
            assert {row.entry for row in ranking.table.rows} == models | decisions
            for row, text in zip(
                ranking.table.rows,
                user.column(ranking, ranking.table.columns[2].title),
                strict=True,
            ):
                if row.entry in decisions:
                    continue
                y, s, w, low = self.rows_of(store.analysis.entry(row.entry))
                if y.any():
                    ap = reference.average_precision(y, s, self.weights_in_use(y, w), low)
                    assert float(text) == pytest.approx(ap, abs=0.00051)
        elif store.tab == "rows" and user.space.pages["rows"].table.rows.listing:
            fp = reference.counts(y, s, threshold, None, low)[1]
            fn = reference.counts(y, s, line, None, low)[2]
            assert (
                sorted(user.column(user.space.pages["rows"].table, "Outcome"))
                == ["false alarm"] * fp + ["missed"] * fn
            )


@pytest.mark.parametrize("seed", range(SESSIONS))
def test_random_actions_leave_the_screen_right(user, seed, monkeypatch):
    monkeypatch.setattr(resampling, "MOST_RESAMPLES", 4)
    monkey = Monkey(user, seed)
    monkeypatch.setattr(choosers, "files_to_open", monkey.next_month)
    for _ in range(SESSION):
        monkey.act()
        monkey.check()
