"""Plots, as values that the window and the files both paint."""
