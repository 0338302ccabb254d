"""Painting a `Figure` on screen. The only package that imports pyqtgraph."""

import PySide6.QtWidgets  # noqa: F401  (pyqtgraph takes whichever binding is loaded first)
