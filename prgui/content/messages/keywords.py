"""Options as a Python program gives them: `drop_missing=True` for `--drop-missing`."""

import re

from prgui.core.messages import Cure

_SWITCHES = ("drop_missing",)
_FLAG = re.compile(
    r"--(?P<flag>[a-z][a-z-]*|\{\w+\})"
    r"(?: (?:(?P<placeholder>[A-Z]{2,}(?:[ =][A-Z]+)?)|(?P<literal>'[^']*'|\{\w+:g\}|[\d.]*\d\b)"
    r"|(?P<text>\w+=[\d.]*\d|\{\w+\})))?"
)
"""A flag in a piece of advice, with any example of its value."""


def keyword(cure: Cure) -> str:
    if not cure.values:
        return f"{cure.option}=True" if cure.option in _SWITCHES else f"{cure.option}=…"
    return f"{cure.option}={cure.values[0] if len(cure.values) == 1 else list(cure.values)!r}"


def with_keywords(advice: str) -> str:
    """The terminal's advice, before any of the user's text is filled in."""

    def respelt(found: re.Match[str]) -> str:
        key = found["flag"].replace("-", "_")
        if found["text"]:
            return f"{key}='{found['text']}'"
        if found["literal"]:
            return f"{key}={found['literal']}"
        return keyword(Cure(key)) if found["placeholder"] or key in _SWITCHES else f"`{key}`"

    return _FLAG.sub(respelt, advice)
