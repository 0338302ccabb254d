"""Data on its way into the window and out of it."""
