"""`python -m prgui` is the `prgui` command."""

from prgui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
