"""argparse in the reader's language: its own words, and lines wrapped by their width on screen."""

import argparse
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from prgui.content.language import N_, Nn_, _, ngettext, pgettext
from prgui.core.errors import InputError

# Python ships no translations, so those of argparse's messages that can show are listed here.
ARGPARSE_SAYS = (
    N_("usage: "),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("ignored explicit argument %r"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    Nn_("expected %s argument", "expected %s arguments"),
)
_HEADING = re.compile(r"^(\S.*):$", re.M)
_WIDE = "\u2e80-\u9fff"
_WORD = rf"[（“]*(?:[{_WIDE}]|[^\s{_WIDE}（“]+)[，。：；、）”]*\s*"
"""A line may break after any ideograph, but not before the sign that follows one."""


@contextmanager
def translated() -> Iterator[None]:
    """argparse looks in gettext's global catalogue, which belongs to the calling program."""
    ours = {"_": _, "ngettext": ngettext}
    before = {name: vars(argparse)[name] for name in ours}
    vars(argparse).update(ours)
    try:
        yield
    finally:
        vars(argparse).update(before)


class _Wrapper(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        from rich.cells import cell_len

        lines = [""]
        for word in re.findall(_WORD, text):
            if lines[-1] and cell_len(lines[-1] + word.rstrip()) > width:
                lines.append("")
            lines[-1] += word
        return [line.rstrip() for line in lines]

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(text, width))


class Parser(argparse.ArgumentParser):
    """It raises an `InputError` where argparse would exit."""

    def __init__(self, name: str, usage: str = "", summary: str = "", helps: bool = True) -> None:
        super().__init__(
            name, usage, summary, formatter_class=_Wrapper, add_help=helps, allow_abbrev=False
        )

    def format_help(self) -> str:
        heading = pgettext("heading in --help", "{title}:")
        return _HEADING.sub(lambda line: heading.format(title=line[1]), super().format_help())

    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{fault}. See {command} --help.").format(fault=message, command=self.prog)
        )
