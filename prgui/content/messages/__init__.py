"""Wording a `Message`: with a flag, a keyword or a control as its cure; in a report, with none."""

from enum import Enum
from string import Formatter
from typing import Any

from prgui.content.language import _, ngettext, sentences
from prgui.content.messages import (
    boxes,
    causes,
    classes,
    decisions,
    files,
    following,
    formats,
    money,
    pictures,
    reading,
    requirements,
    review,
    rows,
    saved,
    settings,
    shell,
    splits,
    tasks,
    warnings,
)
from prgui.content.messages.keywords import keyword, with_keywords
from prgui.content.numbers import exact_percent
from prgui.content.quoting import listed, quoted, series
from prgui.content.scripts import how_to_install, script_of
from prgui.core.errors import Refusal
from prgui.core.messages import Cure, Message

PHRASES = (
    files.PHRASES
    | causes.PHRASES
    | classes.PHRASES
    | boxes.PHRASES
    | decisions.PHRASES
    | following.PHRASES
    | formats.PHRASES
    | money.PHRASES
    | pictures.PHRASES
    | reading.PHRASES
    | requirements.PHRASES
    | review.PHRASES
    | rows.PHRASES
    | saved.PHRASES
    | settings.PHRASES
    | splits.PHRASES
    | tasks.PHRASES
    | warnings.PHRASES
)
MOST_CURES = 6


class Audience(Enum):
    TERMINAL = "terminal"
    PROGRAM = "program"
    WINDOW = "window"
    REPORT = "report"


def say(what: Message | BaseException | str, audience: Audience) -> str:
    if isinstance(what, Refusal):
        if what.file is None:
            return _worded(what.message, audience, capital=True)
        return _("{file}: {message}").format(file=what.file, message=say(what.message, audience))
    return _worded(what, audience) if isinstance(what, Message) else str(what)


def _worded(what: Message, audience: Audience, capital: bool = False) -> str:
    """A field that stands first gets no `capital`: it may be the name of a file or a keyword."""
    phrase, args = PHRASES[what.code], dict[str, Any](what.args)
    text = _(phrase.text) if isinstance(phrase.text, str) else ngettext(*phrase.text, args["n"])
    advice = {Audience.TERMINAL: phrase.terminal, Audience.WINDOW: phrase.window}.get(audience, "")
    advice = with_keywords(_(phrase.terminal)) if audience is Audience.PROGRAM else _(advice)
    template = sentences(text, advice)
    if capital:
        template = template[:1].upper() + template[1:]
    return _Fields(audience).format(template, cures=what.cures, **args).rstrip()


def arguments(cure: Cure) -> list[str]:
    """The cure as it is typed in a command."""
    flag = "--" + cure.option.replace("_", "-")
    if cure.option == "counts" or not cure.values:
        return [flag, *cure.values]
    pairs = ([f"{flag}={value}"] if value[:1] == "-" else [flag, value] for value in cure.values)
    return [part for pair in pairs for part in pair]


class _Fields(Formatter):
    def __init__(self, audience: Audience) -> None:
        self._audience = audience

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return say(value, self._audience)
        if isinstance(value, Cure):
            program = self._audience is Audience.PROGRAM
            return keyword(value) if program else shell.join(arguments(value))
        if format_spec == "quoted":
            return quoted(value)
        if format_spec == "listed":
            return listed(value)
        if format_spec.startswith("listed"):
            return listed(value, int(format_spec.removeprefix("listed")))
        if format_spec == "script":
            return _(script_of(value).name)
        if format_spec == "install":
            return how_to_install(script_of(value))
        if format_spec == "series":
            return series(value, len(value))
        if format_spec == "percent":
            return exact_percent(value)
        if isinstance(value, tuple):
            return _(" or ").join(self.format_field(cure, "") for cure in value[:MOST_CURES])
        return format(value, format_spec)
