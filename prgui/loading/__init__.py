"""From a file to `Predictions`.

    file ─ formats ─▶ Table ─ detect ─▶ Reading ─ build ─▶ Predictions

Importing a module here loads pyarrow, so callers do it when they first need it.
"""
