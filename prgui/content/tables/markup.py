"""A table as text for other programs. In each of them, what a cell says stays text."""

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence

from prgui.content.language import _
from prgui.content.tables.table import Cell, TextTable, inert

NUMBER = re.compile(r"[-+−]?\d[\d,]*(\.\d+)?(e[-+]?\d+)?%?")
MISTAKEN = re.compile(
    r"\d+([-/:]\w+)+|\d+(\.\d+){2}|[a-z]{3,9}[-/]\d+|0\d+|\d+e\d+|true|false", re.IGNORECASE
)
"""What a spreadsheet would rewrite as a date, a time, a number or a truth value."""
AS_TEXT = 'sdnum="1033;0;@" style="mso-number-format:\'\\@\';{style}"'
"""What tells LibreOffice and Excel to take a cell as it is written."""
MOST_ACROSS = 9
"""More columns fit across a page only in small type."""
LATEX_LINES = 56
"""The rows that fit on a page, in the type of a table."""
LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # After \\, they are arguments.
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": "$<$", ">": "$>$", "|": r"\textbar{}", "`": r"\textasciigrave{}",
    "−": "$-$", "≥": r"$\geq$", "≤": r"$\leq$", "∞": r"$\infty$",
}  # fmt: skip


def _line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", text).split())


def _texts(table: TextTable) -> list[list[str]]:
    rows = ([cell.text for cell in row.cells] for row in table.rows)
    return [list(map(_line, row)) for row in ([c.title for c in table.columns], *rows)]


def tab_separated(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(inert, r) for r in rows)
    return text.getvalue()


def as_tabs(table: TextTable) -> str:
    """Plain text has no types, so a name that would be rewritten gets an apostrophe."""

    def plain(cell: Cell) -> str:
        if cell.value is not None:
            return cell.text.replace("−", "-")
        return f"'{cell.text}" if MISTAKEN.fullmatch(cell.text) else cell.text

    rows = [[c.title for c in table.columns], *([*map(plain, row.cells)] for row in table.rows)]
    return tab_separated(rows + [[table.note]] * bool(table.note))


def as_html(table: TextTable) -> str:
    """For Word or a spreadsheet. Only a figure that is one plain number may become a number."""
    type_size = (
        '<span style="font-size:7pt">{}</span>' if len(table.columns) > MOST_ACROSS else "{}"
    )

    def element(tag: str, cell: Cell, numeric: bool, rules: Sequence[str]) -> str:
        text, style = _line(cell.text), "".join(f"border-{side}:1px solid;" for side in rules)
        if cell.value is not None and NUMBER.fullmatch(text):
            text, attributes = text.replace("−", "-"), f'style="{style}"'
        else:
            attributes = AS_TEXT.format(style=style)
        # Not every spreadsheet heeds the format; none runs what follows a word joiner.
        text = "\u2060" * (inert(text) != text) + text
        align = "right" if numeric else "left"
        return f'<{tag} align="{align}" {attributes}>{type_size.format(html.escape(text))}</{tag}>'

    def line(tag: str, cells: Iterable[Cell], *rules: str) -> str:
        pairs = zip(cells, table.columns, strict=True)
        return f"<tr>{''.join(element(tag, cell, c.numeric, rules) for cell, c in pairs)}</tr>\n"

    head = line("th", (Cell(column.title) for column in table.columns), "top", "bottom")
    body = "".join(line("td", r.cells, *["bottom"] * (r is table.rows[-1])) for r in table.rows)
    note = f"<p>{html.escape(_line(table.note))}</p>" * bool(table.note)
    page = (
        '<html><head><meta charset="utf-8"></head><body>\n'
        '<table cellspacing="0" cellpadding="3" style="border-collapse:collapse">\n'
        f"<thead>{head}</thead><tbody>\n{body}</tbody></table>{note}</body></html>"
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def as_markdown(table: TextTable) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$^@#]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)

    head, *body = ([*map(escaped, row)] for row in _texts(table))
    rule = ["---:" if column.numeric else ":---" for column in table.columns]
    lines = [f"| {' | '.join(row)} |" for row in (head, rule, *body)]
    return "\n".join(lines + ["", escaped(_line(table.note))] * bool(table.note)) + "\n"


def as_latex(parts: Sequence[TextTable]) -> str:
    """A float with a tabular for each part; or, as a float cannot break, a run of tabulars."""

    def escaped(text: str) -> str:
        # Hyphens that stand together would be set as one dash.
        return "--".join(
            re.sub("-(?=-)", "-{}", piece.translate(str.maketrans(LATEX)))
            for piece in text.split("–")
        )

    around = "table" if sum(len(part.rows) + 4 for part in parts) <= LATEX_LINES else "center"
    # Translators: a comment in LaTeX. Name any package that your language needs as well.
    needs = _("Needs {package}").format(package=r"\usepackage{booktabs}")
    lines = [f"% {needs}", rf"\begin{{{around}}}"]
    lines.append(r"\centering\scriptsize\setlength{\tabcolsep}{4pt}")
    for part in parts:
        head, *body = (" & ".join(map(escaped, row)) + r" \\" for row in _texts(part))
        alignment = "".join("r" if column.numeric else "l" for column in part.columns)
        for start in range(0, len(body), LATEX_LINES):
            lines += [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", head, r"\midrule"]
            lines += body[start : start + LATEX_LINES]
            lines += [r"\bottomrule", r"\end{tabular}\par\medskip"]
        lines += [rf"\parbox{{\linewidth}}{{{escaped(_line(part.note))}}}"] * bool(part.note)
    return "\n".join([*lines, rf"\end{{{around}}}", ""])
