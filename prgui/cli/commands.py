"""What `prgui`, `prgui eval` and `prgui report` do."""

import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path

from prgui import export, opening
from prgui.bundled import DEMO
from prgui.cli import terminal
from prgui.content.messages import Audience, say
from prgui.content.notices import notices
from prgui.content.report.record import record
from prgui.core import findings
from prgui.core.data.reading import Options
from prgui.core.decisions.goal import number
from prgui.core.errors import InputError
from prgui.export.data import json_text
from prgui.export.formats import format_of

DEMO_REPORT = "prgui-demo.html"


def run(asked: Namespace) -> int:
    files = [DEMO.path] * asked.demo + asked.files
    given = {field.name: getattr(asked, field.name) for field in fields(Options)}
    options = Options(**{k: tuple(v) if isinstance(v, list) else v for k, v in given.items()})  # type: ignore[arg-type]
    settings = _settings(asked)
    if asked.command == "eval":
        _evaluate(files, options, settings, asked.json)
    elif asked.command == "report":
        _report(files, options, settings, asked.output, _style(asked))
    else:
        from prgui import gui

        obstacle = gui.obstacle()
        if obstacle is None:
            return gui.run(files, options, settings)
        if not asked.demo:
            raise InputError(f"{obstacle} `prgui eval` and `prgui report` need none.")
        _evaluate(files, options, settings, as_json=False)
        _report(files, options, settings, [DEMO_REPORT], export.Style())
        print(obstacle)
    return 0


def _settings(asked: Namespace) -> opening.Settings:
    thresholds = (text.rpartition("=") for text in asked.threshold)
    guarantee, prevalence = (
        None if getattr(asked, name) is None else number(getattr(asked, name), f"--{name}")
        for name in ("guarantee", "prevalence")
    )
    volume, per = opening.volume_of(asked.volume)
    return opening.Settings(
        pick=asked.pick,
        guarantee=guarantee,
        thresholds=tuple((name or None, number(t, "--threshold")) for name, _, t in thresholds),
        tune_on=asked.tune_on,
        prevalence=prevalence,
        volume=volume,
        per=per,
        title=asked.title,
        notes=asked.notes,
    )


def _style(asked: Namespace) -> export.Style:
    if asked.figure_size is None:
        return export.Style(asked.paper, asked.figure)
    width, _, height = asked.figure_size.lower().partition("x")
    return export.Style(
        asked.paper, asked.figure, (number(width, "--figure-size"), number(height, "--figure-size"))
    )


def _evaluate(
    files: list[str], options: Options, settings: opening.Settings, as_json: bool
) -> None:
    with terminal.progress_bar() as progress:
        analysis = opening.open_files(files, options, settings, progress)
        found = findings.find(analysis, False, progress)
    if as_json:
        sys.stdout.write(json_text(record(analysis, found)))
    else:
        terminal.print_analysis(analysis, found)


def _report(
    files: list[str],
    options: Options,
    settings: opening.Settings,
    outputs: list[str],
    style: export.Style,
) -> None:
    paths = [Path(output) for output in outputs]
    for path in paths:
        format_of(path)
    with terminal.progress_bar() as progress:
        analysis = opening.open_files(files, options, settings, progress)
        saved_as = opening.unchanged_saved(files, settings)
        cautions = export.write(analysis, paths, style, saved_as, progress)
    for text in [
        *(say(notice.message, Audience.TERMINAL) for notice in notices(analysis)),
        *cautions,
    ]:
        print(terminal.warning(text), file=sys.stderr)
    for line in [*terminal.readings(analysis), *(f"Wrote {path}" for path in paths)]:
        print(terminal.harmless(line))
