"""The table of formats, and the one way in which any of them reaches the disk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from prgui import saved
from prgui.atomic import replacing
from prgui.content.figures.figure import Figure
from prgui.content.language import N_, in_language, language, speaking
from prgui.content.locales import ENGLISH
from prgui.content.messages import arguments
from prgui.content.report import document
from prgui.content.report.document import Report
from prgui.content.tables.sheets import Sheet
from prgui.core import class_goals, findings
from prgui.core.analysis import Analysis
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Cure, Message
from prgui.core.pages import named
from prgui.core.presentation import STANDARD
from prgui.core.progress import Progress, silent
from prgui.export import data, documents, pictures, workbook
from prgui.export.job import Job, Style
from prgui.saved import writer


@frozen()
class Format:
    """A format is written from the whole `Report`, from the `Findings`, or from the `Analysis`.

    Resampling is slow, so it is done only for a report. Programs read the formats of findings,
    which therefore keep to the standard vocabulary.
    One with a `language` has its sentences in that, whichever is asked for.
    """

    title: str
    of_report: Callable[[Report, Job], None] | None = None
    of_analysis: Callable[[Analysis, Job], None] | None = None
    of_findings: Callable[[Analysis, findings.Findings, Job], None] | None = None
    language: str | None = None


def _save(analysis: Analysis, job: Job) -> None:
    writer.write(analysis, job.file, job.path.parent, job.progress)


def _write_word(report: Report, job: Job) -> None:
    from prgui.export import word  # python-docx is slow to import.

    word.write(report, job)


_TIFF = Format(N_("Picture (TIFF)"), of_analysis=pictures.write_picture)
PDF_PICTURE = Format(N_("Picture (PDF)"), of_analysis=pictures.write_picture)
THRESHOLD_FORMATS = {
    ".json": Format(N_("Every class's threshold as JSON"), of_analysis=data.write_thresholds_json),
    ".csv": Format(N_("Every class's threshold as CSV"), of_analysis=data.write_thresholds_csv),
}
PICTURE_SUFFIXES = (".png", ".tiff", ".tif", ".svg", ".pdf")
FORMATS = {
    ".pdf": Format(N_("PDF report"), documents.write_pdf),
    ".html": Format(N_("Web page report"), documents.write_html),
    ".docx": Format(N_("Word report"), _write_word),
    ".xlsx": Format(N_("Excel workbook"), workbook.write_workbook),
    ".csv": Format(N_("Ranking as CSV"), of_findings=data.write_ranking, language=ENGLISH),
    ".json": Format(N_("Everything as JSON"), of_findings=data.write_json),
    ".png": Format(N_("Picture (PNG)"), of_analysis=pictures.write_picture),
    ".tiff": _TIFF,
    ".tif": _TIFF,
    ".svg": Format(N_("Picture (SVG)"), of_analysis=pictures.write_picture),
    saved.SUFFIX: Format(N_("Saved analysis"), of_analysis=_save),
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise Refusal("unknown_output_suffix", path=str(path), suffixes=" ".join(FORMATS))
    return FORMATS[path.suffix.lower()]


def write(
    analysis: Analysis,
    paths: Sequence[Path],
    style: Style,
    saved_as: str | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Write each file, and return what the user should be told.

    `saved_as` names a saved analysis that equals this one, for the command that makes it again.
    """
    formats = {path: format_of(path) for path in paths}
    formats |= {path: PDF_PICTURE for path in paths if style.pdf and path.suffix.lower() == ".pdf"}
    if style.only_thresholds:
        formats = {p: THRESHOLD_FORMATS.get(p.suffix.lower(), own) for p, own in formats.items()}
    pages = tuple(named(analysis, name) for name in style.pages)
    # A detector of one class leaves nothing to choose.
    lone = tuple(names) if len(names := class_goals.names(analysis)) == 1 else ()
    for path in paths:
        _protect_inputs(analysis, path)
    if not analysis.shown() and not all(saved.is_saved(path.name) for path in paths):
        raise Refusal("nothing_to_report")
    saved_as = next((str(path) for path in paths if saved.is_saved(path.name)), saved_as)
    found, cautions = None, []
    for path, format in formats.items():
        with (
            _one_of(list(formats), path),
            replacing(path) as file,
            speaking(analysis.vocabulary),
            in_language(style.language),
        ):
            job = Job(file, path, style, progress)
            if not format.of_analysis and found is None:
                resample = any(other.of_report for other in formats.values())
                found = findings.find(analysis, resample, progress, pages or lone)
            if found and format.of_report:
                report = document.build(analysis, found, _output(job, pages), saved_as)
                format.of_report(report, job)
            elif found and format.of_findings:
                with in_language(format.language), speaking(STANDARD):
                    format.of_findings(analysis, found, job)
            elif format.of_analysis:
                format.of_analysis(analysis, job)
            progress(Message("writing_file", name=path.name), 1)
        cautions += job.cautions
    return list(dict.fromkeys(cautions))


def _output(job: Job, pages: Sequence[str]) -> list[str]:
    """The arguments that ask for this file, in the language in use."""
    return [
        *(arguments(Cure("page_for", *pages)) if pages else ()),
        *["--paper", job.style.paper] * (job.style.paper != Style.paper),
        *["--lang", language()] * (language() != ENGLISH),
        *["-o", job.path.name],
    ]


def write_figure(analysis: Analysis, figure: Figure, path: Path, style: Style) -> list[str]:
    """Write any one plot as a picture."""
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise Refusal("unknown_picture_suffix", path=str(path))
    _protect_inputs(analysis, path)
    with replacing(path) as file, in_language(style.language):
        job = Job(file, path, style, silent)
        pictures.write_figure(figure, job)
    return job.cautions


def write_sheet(analysis: Analysis, sheet: Sheet, path: Path, progress: Progress = silent) -> None:
    """Write any one table as CSV."""
    _protect_inputs(analysis, path)
    with replacing(path) as file:
        data.write_csv(sheet, Job(file, path, Style(), progress))


@contextmanager
def _one_of(paths: list[Path], path: Path) -> Iterator[None]:
    """Add to a refusal which of several files were written before `path`, and which were not."""
    try:
        yield
    except Refusal as error:
        if len(paths) == 1:
            raise
        names, place = tuple(map(str, paths)), paths.index(path)
        written, unwritten = names[:place], names[place:]
        if not place:
            raise Refusal("none_written", fault=error.message, unwritten=unwritten) from error
        raise Refusal(
            "partly_written", fault=error.message, written=written, unwritten=unwritten
        ) from error


def _protect_inputs(analysis: Analysis, path: Path) -> None:
    sources = {entry.predictions.source for entry in analysis.entries}
    for name in (path for source in sources for path in source.paths):
        with suppress(OSError, ValueError):
            if Path(name).resolve() in path.resolve().parents or path.samefile(name):
                break
    else:
        return
    raise Refusal("would_overwrite_input", path=str(path))
