"""CSV and JSON, at full precision."""

import codecs
import csv
import math

from prgui.content.report.record import decision_records, json_text, model_records, record, strict
from prgui.content.tables import classes, sheets
from prgui.content.tables.sheets import Sheet, Value
from prgui.content.tables.table import inert
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings
from prgui.core.messages import Message
from prgui.export.job import Job


def write_json(analysis: Analysis, findings: Findings, job: Job) -> None:
    job.file.write(json_text(record(analysis, findings)).encode())


def write_ranking(analysis: Analysis, findings: Findings, job: Job) -> None:
    """A decision follows the models, with no rank."""
    records = model_records(analysis, findings) + decision_records(analysis)
    write_csv(sheets.of_records(records), job)


def write_thresholds_json(analysis: Analysis, job: Job) -> None:
    job.file.write(json_text({"thresholds": strict(classes.thresholds(analysis))}).encode())


def write_thresholds_csv(analysis: Analysis, job: Job) -> None:
    write_csv(sheets.of_records(classes.thresholds(analysis)), job)


def write_csv(sheet: Sheet, job: Job) -> None:
    """UTF-8 with the byte-order mark, without which Excel garbles all but ASCII."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(job.file, "replace"))
    writer.writerow(map(inert, sheet.header))
    for done, row in enumerate(sheet.rows):
        if done % sheets.ROWS_AT_A_TIME == 0:
            job.progress(Message("writing_file", name=job.path.name), done / sheet.length)
        writer.writerow(map(_cell, row))


def _cell(value: Value) -> Value:
    if isinstance(value, float):
        return None if math.isnan(value) else repr(value).removesuffix(".0")
    return inert(value) if isinstance(value, str) else value
