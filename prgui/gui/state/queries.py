"""The slow results that views ask for. Each is pending until its worker has finished."""

from functools import partial

from prgui.content.language import _
from prgui.core.analysis import Entry
from prgui.core.curves.curve import Curve
from prgui.core.data.grouping import group_curves
from prgui.core.decisions.resampling import Outlook, outlook
from prgui.core.decisions.selection import Decisions, disagreement
from prgui.core.findings import contestants
from prgui.core.uncertainty.comparison import Comparison, compare
from prgui.gui.state.jobs import Outcome
from prgui.gui.state.store import Store


def comparisons(store: Store) -> Outcome[tuple[Comparison, ...]]:
    contest = contestants(store.analysis)
    if len(contest) < 2:
        return Outcome(())
    return store.results.get(
        "comparisons", _("Comparing the models"), contest, partial(compare, contest)
    )


def outlook_of(store: Store, entry: Entry) -> Outcome[Outlook | None]:
    inputs = entry.curve, store.analysis.goal, store.analysis.assumptions
    return store.results.get("outlook", _("Resampling"), inputs, partial(outlook, *inputs))


def groups_of(store: Store, entry: Entry) -> dict[str, Curve]:
    """Empty, too, while they are being worked out."""
    if entry.predictions.rows.column("group") is None:
        return {}
    work = partial(group_curves, entry.predictions)
    found = store.results.get("groups", _("Splitting by group"), entry.predictions, work, keep=4)
    return found.value or {}


def decisions(store: Store, entry: Entry) -> Decisions:
    return Decisions(entry.predictions, store.analysis.point(entry).threshold)


def disagreement_of(store: Store, a: Entry, b: Entry) -> Outcome[tuple[float, float]]:
    pair = decisions(store, a), decisions(store, b)
    return store.results.get(
        "disagreement", _("Comparing the rows"), pair, lambda progress: disagreement(*pair)
    )
