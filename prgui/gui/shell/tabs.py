"""The table of tabs. The workspace, the View menu and the store all follow it."""

from prgui.content.language import N_
from prgui.gui.state.tab import Tab

TABS = (
    Tab("threshold", N_("Threshold"), "prgui.gui.threshold.tab:ThresholdTab", "Ctrl+1"),
    Tab("compare", N_("Compare"), "prgui.gui.compare.tab:CompareTab", "Ctrl+2", all_models=True),
    Tab("rows", N_("Rows"), "prgui.gui.rows.tab:RowsTab", "Ctrl+3"),
)
