"""Print the tables of `docs/methods.md`. Arguments, if any, name the modules to run."""

import sys
from importlib import import_module

MODULES = ("intervals", "guarantees", "comparisons", "slices", "decisions", "money", "changes")
"""Each has its `TABLES`."""
RUNS = 2000

for name in sys.argv[1:] or MODULES:
    for table in import_module(f"tests.simulation.{name}").TABLES:
        print(*table.lines(RUNS), "", sep="\n", flush=True)
