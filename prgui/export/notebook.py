"""An analysis as a piece of HTML, which takes its colours and type from the notebook around it."""

from prgui.bundled import resource
from prgui.content.report.summary import summary
from prgui.core import findings
from prgui.core.analysis import Analysis


def as_html(analysis: Analysis) -> str:
    from jinja2 import Environment

    jinja = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = jinja.from_string(resource("templates/notebook.html").read_text("utf-8"))
    return template.render(blocks=summary(analysis, findings.find(analysis, resample=False)))
