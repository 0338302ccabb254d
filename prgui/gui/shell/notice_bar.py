"""The warnings and offers above the plot."""

from collections.abc import Callable
from functools import partial, reduce

from prgui.content.language import N_, _
from prgui.content.messages import Audience, say
from prgui.content.messages.cures import button_text
from prgui.content.notices import Notice, common_prevalence, notices
from prgui.content.offers import offers
from prgui.content.repeats import merged
from prgui.core import edits
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.options import Options
from prgui.core.data.source import OFFER
from prgui.core.memo import memo
from prgui.core.messages import Message
from prgui.gui.state import commands
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.history import StepName, worded
from prgui.gui.state.store import Store
from prgui.gui.widgets.bar import Bar
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.store_view import StoreView


@memo
def _all_notices(analysis: Analysis) -> tuple[Notice, ...]:
    """Kept, so that choosing another of a thousand classes does not check them all again."""
    return *notices(analysis), *offers(analysis)


class NoticeBar(StoreView):
    """The warnings about what is on screen, one at a time, each with its cure as a button."""

    def __init__(self, store: Store, change_reading: Callable[[Entry], None]) -> None:
        super().__init__(store)
        self._change_reading = change_reading
        self.notices: list[Notice] = []
        self._place, self._unmet, self._clustering_step = 0, False, ""
        self._declined: set[Message] = set()
        store.swapped.connect(self._declined.clear)
        self.next = button("", self._next, "flat")
        self.bar = Bar(last=[self.next])
        self.bar.dismissed.connect(self._decline)
        self.setLayout(column(self.bar))

    def rebuild(self) -> None:
        store = self.store
        self._unmet = self._is_unmet()
        all_models = store.tabs[store.tab].all_models
        found = [
            notice
            for notice in _all_notices(store.analysis)
            if notice.message not in self._declined
            if not notice.fix == store.tab == "changes"
            if all_models or not notice.entries or store.entry in notice.entries
        ]
        self.notices = merged(found, store.entry)
        # The click that made a cluster, or judged by it, is followed by the offer that goes on.
        offered = (n for n, notice in enumerate(self.notices) if notice.code == OFFER)
        self._place = next(offered, 0) if self._clustering else 0
        self._show()

    def follow(self) -> None:
        if self._unmet != self._is_unmet():
            self.rebuild()

    def _is_unmet(self) -> bool:
        analysis, entry = self.store.analysis, self.store.entry
        return bool(analysis.point(entry).shortfall or analysis.miss(entry))

    def release(self) -> None:
        self.notices = []
        self._show()

    def _show(self) -> None:
        notice = self.notices[self._place] if self.notices else None
        # The Changes tab has that button itself.
        doubled = notice and (notice.fix, self.store.tab) == ("retune", "changes")
        action = self._fix if notice and notice.fix and not doubled else None
        self.bar.say(
            Announcement(
                say(notice.message, Audience.WINDOW),
                "offer" if notice.code == OFFER else "warning",
                notice.fix_label,
                action,
            )
            if notice
            else None
        )
        count = _("{place} of {total} ›").format(place=self._place + 1, total=len(self.notices))
        self.next.setText(count)
        self.next.setVisible(len(self.notices) > 1)
        self.bar.second.setVisible(notice is not None and notice.code == OFFER)
        self.setContentsMargins(0, 0, 0, 8 if notice else 0)

    @property
    def _clustering(self) -> bool:
        """Whether that click is still the last step. After any other, warnings come first again."""
        past = self.store.history.past
        return bool(past) and worded(past[-1][0]) == self._clustering_step

    def _decline(self) -> None:
        self._declined.add(self.notices.pop(self._place).message)
        self._place -= 1
        self._next()

    def _next(self) -> None:
        self._clustering_step = ""
        self._place = (self._place + 1) % max(len(self.notices), 1)
        self._show()

    def _fix(self) -> None:
        store, notice = self.store, self.notices[self._place]
        clusters = any(c.option in ("cluster", "per_cluster") for c in notice.message.cures)
        self._clustering_step = notice.fix_label if clusters else ""
        if notice.fix == "prevalence":
            store.do(
                N_("Assume a prevalence"),
                commands.assume,
                prevalence=common_prevalence(store.analysis),
            )
            return
        entry = notice.entries[0]
        if notice.fix == "flip":
            commands.flip(store, entry)
        elif notice.fix == "retune":
            commands.retune(store)
        elif notice.fix == "changes":
            store.look(entry.id, "changes")
        elif notice.fix == "cure":
            commands.apply_cure(store, notice.message.cures[0])
        elif notice.fix in ("cures", "split"):
            name: StepName = (
                N_("Use the split")
                if notice.fix == "split"
                else partial(button_text, notice.message.cures[0])
            )
            commands.amend(store, name, partial(reduce, Options.cured, notice.message.cures))
        elif notice.fix == "reading":
            self._change_reading(entry)
        elif shortfall := store.analysis.point(entry).shortfall:
            store.do(N_("Move the threshold"), edits.set_threshold, entry.id, shortfall.nearest)
