"""What `prgui`, `prgui eval` and `prgui report` do."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from prgui import opening
from prgui.bundled import DEMO
from prgui.cli import terminal
from prgui.content import gate
from prgui.content.language import _, language, sentences, speaking
from prgui.content.messages import Audience, say
from prgui.content.repeats import told
from prgui.content.report.record import json_text, outcomes, record
from prgui.core import findings
from prgui.core.analysis import Analysis
from prgui.core.data.options import KEYS, Options
from prgui.core.decisions.goal import number
from prgui.core.errors import InputError
from prgui.opening import Request
from prgui.settings import Settings

if TYPE_CHECKING:
    from prgui.export import Style

DEMO_REPORT = "prgui-demo.html"
SETTINGS = """pick pick_for guarantee tune_on prevalence volume title notes every require review
    max_fpr vocabulary table""".split()  # noqa: SIM905


def run(asked: Namespace) -> int:
    options = Options.of(**{key: getattr(asked, key) for key in KEYS})
    paths = (*[DEMO.path] * asked.demo, *asked.files)
    request = Request(paths, options, _settings(asked), asked.like)
    if asked.command == "eval":
        return _evaluate(request, asked.json)
    if asked.command == "report":
        return _report(request, asked.output, _style(asked))
    from prgui import export, gui

    obstacle = gui.obstacle()
    if obstacle is None:
        return gui.run(request, language() if asked.lang else None)
    if not asked.demo:
        raise InputError(sentences(obstacle, _("`prgui eval` and `prgui report` need none.")))
    _evaluate(request, as_json=False)
    status = _report(request, [DEMO_REPORT], export.Style())
    print(obstacle)
    return status


def _settings(asked: Namespace) -> Settings:
    thresholds = (text.rpartition("=") for text in asked.threshold or ())
    return Settings.of(
        lambda key: f"--{key.replace('_', '-')}",
        thresholds=[(name or None, threshold) for name, _sign, threshold in thresholds],
        **{key: getattr(asked, key) for key in SETTINGS},
    )


def _style(asked: Namespace) -> "Style":
    from prgui import export

    size = export.Style.size
    if asked.figure_size is not None:
        width, _by, height = asked.figure_size.lower().partition("x")
        size = number(width, "--figure-size"), number(height, "--figure-size")
    models = tuple(asked.figure_model or ())
    pages, only = tuple(asked.page_for or ()), asked.only_thresholds
    style = export.Style(asked.paper, asked.figure, size, models, pages=pages, only_thresholds=only)
    return style.restyled(asked.figure_style)


def _evaluate(request: Request, as_json: bool) -> int:
    with terminal.progress_bar() as progress:
        analysis = opening.open_files(request, progress)
        found = findings.find(analysis, False, progress)
    if as_json:
        sys.stdout.write(json_text(record(analysis, found)))
    else:
        from prgui.cli.printout import print_analysis

        with speaking(analysis.vocabulary):
            print_analysis(analysis, found)
    return _gate(analysis, quietly=as_json)


def _report(request: Request, outputs: list[str], style: "Style") -> int:
    from prgui.export import formats

    paths = [Path(output) for output in outputs]
    for path in paths:
        formats.format_of(path)
    with terminal.progress_bar() as progress:
        analysis = opening.open_files(request, progress)
        cautions = formats.write(analysis, paths, style, request.unchanged_saved, progress)
    with speaking(analysis.vocabulary):
        warnings = [say(notice.message, Audience.TERMINAL) for notice in told(analysis)]
    for text in [*warnings, *cautions]:
        print(terminal.warning(text), file=sys.stderr)
    for line in [
        *terminal.readings(analysis),
        *(_("Wrote {path}").format(path=path) for path in paths),
    ]:
        print(terminal.harmless(line))
    return _gate(analysis)


def _gate(analysis: Analysis, quietly: bool = False) -> int:
    """Tell of the requirements, last of all, and give the exit status. Failure goes to stderr."""
    found = outcomes(analysis)
    failed = not all(outcome.met for outcome in found)
    if failed or (found and not quietly):
        sys.stdout.flush()
        for line in (gate.headline(found), *(f"  {gate.sentence(each)}" for each in found)):
            print(terminal.harmless(line), file=sys.stderr if failed else sys.stdout)
    return int(failed)
