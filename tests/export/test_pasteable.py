"""The shell is the oracle: what is copied must give it the very same words."""

import shlex
import shutil
import subprocess

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgui.export import pasteable

pytestmark = pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")


def words_given_by(command):
    script = f"prgui() {{ printf '%s\\0' \"$@\"; }}\n{command}\n"
    done = subprocess.run(["sh"], input=script.encode(), capture_output=True, check=True)
    return done.stdout.decode().split("\0")[:-1]


@given(st.lists(st.text("ab- \n\t'\"\\$`%é得א😀", max_size=60), min_size=1, max_size=5))
def test_the_lines_fit_and_mean_the_same_without_their_spare_spaces(words):
    lines = pasteable.lines(shlex.join(["prgui", *words, "end"]), 44, missing="得")
    assert all(0 < len(line) <= 44 and line[-1] != "-" for line in lines)
    assert words_given_by("\n".join(" ".join(line.split()) for line in lines))[:-1] == words


def by_pypdf(path):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)


def by_poppler(path):
    return subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


@pytest.mark.parametrize("repeats", [1, 25])
def test_the_command_copied_from_a_pdf_is_the_one_that_made_it(repeats, write, run, tmp_path):
    source = write("label,score\n1,0.9\n0,0.4\n1,0.3\n", "a-long-name-" * 12 + ".csv")
    title = 'Zoë\'s  "final" fit -- 得分 שלום 😀 $HOME ' + "and a long title " * 6 + "too"
    notes = "A well-\nknown\tcase \n\n  x" * repeats
    asked = ["report", source, "--pick", "recall=0.9", "--title", title, "--notes", notes]
    path = tmp_path / "the-end.pdf"
    assert run(*asked, "-o", path)[0] == 0
    for copy in [by_pypdf] + [by_poppler] * bool(shutil.which("pdftotext")):
        text = copy(path)
        command = text[text.index("prgui report") : text.rindex(path.name) + len(path.name)]
        words = words_given_by(command)
        assert (words[:2], words[-8:]) == (asked[:2], [*asked[2:], "-o", path.name])


def test_a_long_name_wraps_and_leaves_no_mark_in_copied_text(write, run, tmp_path):
    source = write("label,score\n1,0.9\n0,0.4\n1,0.3\n", "abcdefghij" * 14 + ".csv")
    run("report", source, "-o", path := tmp_path / "a.pdf")
    text = by_pypdf(path)
    assert "\u200b" not in text
    assert max(len(line.replace(" ", "")) for line in text.splitlines()) < 140
