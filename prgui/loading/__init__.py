"""From a file to `Predictions`: file ─▶ `Table` ─▶ `Reading` ─▶ `Frame` ─▶ `Predictions`.

Importing a module here loads pandas and pyarrow, so callers do it when they first need it.
"""
