"""Offering the unsaved work of a window that did not close properly."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QFileInfo

from prgui import opening
from prgui.content.language import _
from prgui.content.messages import Audience, say
from prgui.content.quoting import listed
from prgui.core.analysis import Analysis
from prgui.core.errors import Refusal
from prgui.core.progress import Progress
from prgui.gui.files.autosave import Autosave, Claim
from prgui.gui.files.opener import Opener
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.history import History
from prgui.gui.state.store import Store
from prgui.gui.widgets.bar import Bar
from prgui.recovery import Recovered, recover
from prgui.saved.draft import Draft


def _recover(draft: Draft, progress: Progress) -> Recovered:
    recovered = recover(draft, progress)
    opening.warm(recovered.analysis, progress)
    return recovered


def _offer_text(draft: Draft, written: QDateTime) -> str:
    names = [Path(draft.path).name] if draft.path else [s.name for s in draft.outline.sources]
    return _("A window did not close properly. It had unsaved work on {files} ({time}).").format(
        files=listed(tuple(dict.fromkeys(names)), 3),
        time=written.toString("yyyy-MM-dd HH:mm"),
    )


class RecoveryBar(Bar):
    """Work is offered at every start until it is discarded, or all that can come back has."""

    def __init__(self, store: Store, opener: Opener, autosave: Autosave) -> None:
        super().__init__()
        self._store, self._opener, self._autosave = store, opener, autosave
        self._claim: Claim | None = None
        self._last_try: Analysis | None = None
        self._offered: Callable[[], str] | None = None
        self.dismissed.connect(self._discard)

    def offer_next(self) -> None:
        self._claim, self._last_try = Claim.abandoned(), None
        self.second.setText(_("Discard"))
        if self._claim is None:
            self.say(None)
            return
        try:
            draft = Draft.read(self._claim.path)
        except Refusal as refusal:
            self._tell(_("Unsaved work cannot be recovered."), [say(refusal, Audience.WINDOW)])
        else:
            self._offered = partial(_offer_text, draft, QFileInfo(self._claim.path).lastModified())
            start = partial(self._start, draft)
            self.say(Announcement(self._offered(), "warning", _("Recover"), start))

    def reword(self) -> None:
        if self.message and self._offered:
            self.second.setText(_("Discard"))
            self.say(replace(self.message, text=self._offered(), offer=_("Recover")))

    def release(self) -> None:
        """Leave an offer that was not answered to the next window."""
        if self._claim:
            self._claim.release()

    def _discard(self) -> None:
        if self._claim:
            self._claim.discard()
        self.offer_next()

    def _start(self, draft: Draft) -> None:
        arrive = partial(self._arrive, self._action(), draft)
        self._store.run(_("Recovering"), partial(_recover, draft), arrive)

    def _action(self) -> object:
        """What tells one offer from another, in whatever words."""
        return self.message and self.message.action

    def _arrive(self, action: object, draft: Draft, recovered: Recovered) -> None:
        if action is not self._action():
            return
        if not recovered.analysis.models:
            self._report(_("No model could be recovered."), draft, recovered)
        elif self._store.analysis is self._last_try:
            self._take_up(draft, recovered)
        else:
            self._opener.make_way(partial(self._take_up, draft, recovered))

    def _take_up(self, draft: Draft, recovered: Recovered) -> None:
        saved, self._last_try = recovered.saved or Analysis(), recovered.analysis
        self._store.swap(History(recovered.analysis, saved, draft.path, draft.stamp))
        if not self._autosave.write():
            self.say(None)
        elif recovered.refused or recovered.news:
            self._report(_("The work is back, but not all is as it was."), draft, recovered)
        else:
            self._discard()
            self._store.told.emit(Announcement(_("The unsaved work is back."), "done"))

    def _report(self, headline: str, draft: Draft, recovered: Recovered) -> None:
        lines = [say(message, Audience.WINDOW) for message in recovered.news]
        lines += [say(refusal, Audience.WINDOW) for refusal in recovered.refused]
        if recovered.refused:
            self._tell(headline, lines, draft)
        else:
            self._discard()
            self._store.told.emit(Announcement("\n".join([headline, *lines]), "warning"))

    def _tell(self, headline: str, lines: Sequence[str], retry: Draft | None = None) -> None:
        action = partial(self._start, retry) if retry else None
        self._offered = None
        self.second.setText(_("Give up"))
        self.say(Announcement("\n".join([headline, *lines]), "warning", _("Try again"), action))
