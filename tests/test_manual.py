"""The examples of the README and the manual run, in the order in which they stand."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(csv|console|python) ?(\S*)\n(.*?)^```", re.M | re.S)


def name(page):
    return page.name


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=name)
def test_the_examples_run(page, run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind, file, text in BLOCK.findall(page.read_text("utf-8")):
        if kind == "csv":
            write(text, file)
        elif kind == "python":
            exec(text, {})
        else:
            for line in text.splitlines():
                code, _, errors = run(*shlex.split(line.removeprefix("$ prgui ")))
                assert code == 0, (line, errors)


def test_the_links_lead_somewhere():
    links = [
        (page, to)
        for page in PAGES
        for to in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [to for page, to in links if not (page.parent / to).exists()] == []


def test_the_links_lead_to_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}

    broken = [
        (page.name, to, anchor)
        for page in PAGES
        for to, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text("utf-8"))
        if anchor not in anchors(page.parent / to if to else page)
    ]
    assert broken == []
