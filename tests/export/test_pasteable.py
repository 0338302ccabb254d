"""The shell is the oracle: what is copied must give it the very same words."""

import os
import re
import shutil
import subprocess

import pypdf
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from prgui.content.messages import shell
from prgui.export import fonts, pasteable
from tests.prompt import words_of

ON_WINDOWS = os.name == "nt"
SIGNS = [*"ab- \n'\"\\$`%^&|<>()!:=,é", "%PATH%", "%PATH:a=b%", "$(a)", "  ", "two words"]
LOST_IN_A_COPY = [] if ON_WINDOWS else [*"\t得א😀"]


def commands(signs):
    return st.lists(st.lists(st.sampled_from(signs), max_size=30).map("".join), max_size=5)


@given(commands(SIGNS))
@example(["C:\\my data\\", "C:\\data\\", "", 'a\\"b', '" & echo oops & "', "%PATH%%PATH%", "\n\n"])
def test_any_words_reach_the_program_as_they_are(words):
    assert words_of(shell.join(words)) == words


def test_chinese_reaches_the_program_as_it_is():
    words = ["我的 数据\\预测.csv", "召回率≥90%（“甲”）"]
    assert words_of(shell.join(words)) == words


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("C:\\数据\\a.csv", "C:\\数据\\a.csv"),
        ("recall>=0.9", '"recall>=0.9"'),
        ("5% of 10%", '"5% of 10%"'),
        ('it\'s "new"', '"it\'s ""new"""'),
        ("my data\\", '"my data\\\\"'),
        ("%TEMP%", '"%"T"EMP%"'),
        ("$(calc)", '"$"("calc)"'),
        ("a\tb\rc", '"a b c"'),
        ("a&\r\nb", '^"a^&^\n\nb^"'),
    ],
)
def test_for_cmd_a_word_gets_no_more_than_it_needs(word, typed, monkeypatch):
    monkeypatch.setattr(shell, "USES_CMD", True)
    assert shell.join([word]) == typed


@given(commands(SIGNS + LOST_IN_A_COPY))
def test_the_lines_fit_and_mean_the_same_without_their_spare_spaces(words):
    lines = pasteable.lines(shell.join(["prgui", *words, "end"]), 60, missing="得")
    assert all(0 < len(line) <= 60 and line[-1] != "-" for line in lines)
    copied = "\n".join(" ".join(line.split()) for line in lines)
    assert words_of(copied)[1:-1] == [on_a_page(word) for word in words]


@given(commands(SIGNS))
def test_no_line_for_cmd_starts_with_a_sign_that_the_caret_before_it_would_change(words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shell, "USES_CMD", True)
        lines = pasteable.lines(shell.join(["prgui", *words]), 60)
    assert not any(line[0] in ' "^&|<>' for line in lines)


def on_a_page(word):
    return word.replace("\n", " ") if ON_WINDOWS else word


def by_pypdf(path):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)


def by_poppler(path):
    return subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


COPIES = [by_pypdf] + [by_poppler] * bool(shutil.which("pdftotext"))


@pytest.mark.parametrize("repeats", [1, 25])
def test_the_command_copied_from_a_pdf_is_the_one_that_made_it(repeats, write, run, tmp_path):
    source = write("label,score\n1,0.9\n0,0.4\n1,0.3\n", "a-long-name-" * 12 + ".csv")
    lost = "" if ON_WINDOWS else "得分\tשלום 😀"
    title = f'Zoë\'s  "final" fit -- {lost} $HOME %PATH% ' + "and a long title & " * 6 + "too"
    notes = "A well-\nknown case \n\n  x" * repeats
    asked = ["report", source, "--pick", "recall=0.9", "--title", title, "--notes", notes]
    path = tmp_path / "the-end.pdf"
    assert run(*asked, "-o", path)[0] == 0
    for copy in COPIES:
        text = copy(path)
        command = text[text.index("prgui report") : text.rindex(path.name) + len(path.name)]
        words = words_of(command)
        assert words[1:3] == asked[:2]
        assert words[-8:] == [*map(on_a_page, asked[2:]), "-o", path.name]


def test_chinese_punctuation_is_copied_as_it_stands(write, run, tmp_path):
    title = "（甲），（乙）：５％！？；…"
    if fonts.for_text(title).missing:
        pytest.skip("needs a Chinese font")
    source, path = write("label,score\n1,0.9\n0,0.4\n1,0.3\n"), tmp_path / "a.pdf"
    run("report", source, "--title", title, "-o", path)
    for copy in COPIES:
        assert shell.join([title]) in re.sub(r"'\\\n'|\^\n", "", copy(path))


def test_a_long_name_wraps_and_leaves_no_mark_in_copied_text(write, run, tmp_path):
    source = write("label,score\n1,0.9\n0,0.4\n1,0.3\n", "abcdefghij" * 14 + ".csv")
    run("report", source, "-o", path := tmp_path / "a.pdf")
    text = by_pypdf(path)
    assert "\u200b" not in text
    assert max(len(line.replace(" ", "")) for line in text.splitlines()) < 140
