"""The commands that buttons and menus share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication

from prgui import opening
from prgui.content import snippets
from prgui.content.language import N_, _
from prgui.content.messages.cures import button_text
from prgui.content.report import methods
from prgui.core import carrying, edits, findings, review
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.options import Options
from prgui.core.data.predictions import Predictions
from prgui.core.data.sharing import File
from prgui.core.data.source import Source
from prgui.core.decisions.goal import Goal
from prgui.core.errors import Refusal
from prgui.core.messages import Cure
from prgui.core.progress import Progress
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.history import StepName
from prgui.gui.state.store import Store

SHOWN, SHOWN_CAUTIONS = 200, 3
"""A softmax may be over a thousand columns: so many characters and cautions are shown."""


def copy_as_python(store: Store) -> None:
    _copy_threshold(store, snippets.PANDAS)


def copy_as_sql(store: Store) -> None:
    _copy_threshold(store, preferences.dialect())


def _copy_threshold(store: Store, language: snippets.Language) -> None:
    band = review.band_of(store.analysis, store.entry)
    if store.analysis.point(store.entry).shortfall or (band and not band.known):
        text = _("There is no threshold to copy: the goal cannot be met.")
        store.told.emit(Announcement(text, "warning", passing=True))
        return
    snippet = snippets.flagging(store.analysis, store.entry, language)
    QGuiApplication.clipboard().setText(snippet.line)
    shown = snippet.line if len(snippet.line) <= SHOWN else f"{snippet.line[:SHOWN]}…"
    text = _("Copied for {language}: {line}").format(language=language.title, line=shown)
    said = "\n".join([text, *snippet.cautions[:SHOWN_CAUTIONS]])
    store.told.emit(Announcement(said, "warning" if snippet.cautions else "done", passing=True))


def copy_methods(store: Store) -> None:
    """The paragraph tells of the tests and resamples too, so it waits for them."""
    analysis = store.analysis
    if not analysis.shown():
        store.fail(Refusal("nothing_to_report"))
        return

    def write(progress: Progress) -> str:
        return methods.paragraph(analysis, findings.find(analysis, True, progress))

    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        store.told.emit(Announcement(_("Copied the methods paragraph."), "done", passing=True))

    store.run(_("Writing the methods"), write, copy)


def return_to_goal(store: Store) -> None:
    store.do(N_("Return to the goal"), edits.set_threshold, store.entry.id, None)


def toggle_review(store: Store) -> None:
    """A new band holds about a twentieth of the rows, so that it can be seen and grasped."""
    if review.is_on(store.analysis):
        store.do(N_("Remove the review band"), review.set_goal, None)
        return
    rows = store.analysis.assumptions.volume or store.entry.curve.total
    budget = max(float(f"{rows / 20:.1g}"), 1)
    store.do(N_("Add a review band"), review.set_goal, Goal("top", (budget,)))


def retune(store: Store) -> None:
    store.do(N_("Tune again"), carrying.retune)


def toggle_pin(store: Store) -> None:
    entry, threshold = store.entry, store.analysis.point(store.entry).threshold
    store.do(N_("Pin"), edits.pin, entry.id, None if entry.pin == threshold else threshold)


def remove_pin(store: Store) -> None:
    store.do(N_("Remove the pin"), edits.pin, store.entry.id, None)


def remove(store: Store) -> None:
    name = store.entry.name
    store.do(lambda: _("Remove {model}").format(model=name), edits.remove, store.entry.model)


def toggle_visible(store: Store, entry: Entry | None = None) -> None:
    entry = entry or store.entry
    store.do(
        N_("Hide") if entry.visible else N_("Show"),
        edits.set_visible,
        entry.model,
        not entry.visible,
    )
    if not store.entry.visible and (shown := store.analysis.shown()):
        store.look(shown[0].id)


def flip(store: Store, entry: Entry) -> None:
    """Read the entry's scores in the other direction. They must be sorted again."""
    analysis = store.analysis

    def work(progress: Progress) -> Predictions:
        flipped = entry.predictions.flipped()
        opening.warm(edits.turn(analysis, entry.id, flipped), progress)
        return flipped

    def turn(now: Analysis, flipped: Predictions) -> Analysis:
        still_there = any(
            e.id == entry.id and e.predictions is entry.predictions for e in now.entries
        )
        return edits.turn(now, entry.id, flipped) if still_there else now

    store.run(_("Sorting"), work, lambda flipped: store.do(N_("Reverse the scores"), turn, flipped))


def amend(
    store: Store,
    name: StepName,
    change: Callable[[Options], Options],
    then: Callable[[], object] = lambda: None,
) -> None:
    """Read the files again with a change to their options, as one step that is called `name`."""
    analysis = store.analysis

    def work(progress: Progress) -> dict[Source, File]:
        fresh = opening.amend(analysis, change, progress)
        opening.warm(edits.reload(analysis, fresh), progress)
        return fresh

    def finish(fresh: dict[Source, File]) -> None:
        store.do(name, edits.reload, fresh)
        then()

    store.run(_("Reading"), work, finish)


def apply_cure(store: Store, cure: Cure) -> None:
    amend(store, partial(button_text, cure), lambda options: options.cured(cure))


def assume(analysis: Analysis, /, **changes: Any) -> Analysis:
    return edits.assume(analysis, replace(analysis.assumptions, **changes))
