"""An entry of the table of tabs."""

from collections.abc import Callable

from prgui.core.analysis import Analysis
from prgui.core.frozen import frozen


@frozen()
class Tab:
    """`page` is its `StoreView` as "module:Class": the menus list it before plots are loaded.

    It is offered only while it `applies` to the analysis, which may be empty. One that shows
    `all_models`, and not just the selected one, gets the warnings of all.
    """

    key: str
    title: str
    page: str
    shortcut: str = ""
    applies: Callable[[Analysis], bool] = lambda analysis: True
    all_models: bool = False
