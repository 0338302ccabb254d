"""Files out: one writer a format, each rendering the same `Report`."""

from prgui.export.formats import FORMATS, write, write_figure, write_sheet
from prgui.export.job import PAPERS, Style

__all__ = ["FORMATS", "PAPERS", "Style", "write", "write_figure", "write_sheet"]
