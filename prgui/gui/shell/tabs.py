"""The table of tabs. The workspace, the View menu and the store all follow it."""

from prgui.content.language import N_
from prgui.core.analysis import Analysis
from prgui.core.drift import has_baseline
from prgui.core.slices import can_slice
from prgui.gui.state.tab import Tab


def _has_slices(analysis: Analysis) -> bool:
    return any(can_slice(entry.predictions.rows) for entry in analysis.entries)


TABS = (
    Tab("threshold", N_("Threshold"), "prgui.gui.threshold.tab:ThresholdTab", "Ctrl+1"),
    Tab("compare", N_("Compare"), "prgui.gui.compare.tab:CompareTab", "Ctrl+2", all_models=True),
    Tab("rows", N_("Rows"), "prgui.gui.rows.tab:RowsTab", "Ctrl+3"),
    Tab("slices", N_("Slices"), "prgui.gui.slices.tab:SlicesTab", "Ctrl+L", _has_slices),
    Tab(
        "changes",
        N_("Changes"),
        "prgui.gui.changes.tab:ChangesTab",
        "Ctrl+D",
        has_baseline,
        all_models=True,
    ),
)
