import os
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

import prgui

IDEOGRAPH = re.compile("[\u4e00-\u9fff]")


def test_a_chinese_system_gets_chinese_unless_english_is_asked_for():
    def printed(*options):
        command = [sys.executable, "-m", "prgui", "eval", "--demo", *options]
        variables = os.environ | {"LANGUAGE": "zh_CN", "PYTHONUTF8": "1"}
        return subprocess.run(command, env=variables, capture_output=True, check=True).stdout

    assert "召回率" in printed().decode()
    assert not IDEOGRAPH.search(printed("--lang", "en").decode())


@pytest.mark.parametrize("command", [[], ["eval"], ["report"]])
def test_the_help_is_chinese_and_fits_the_terminal(command, run, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        run(*command, "--help", "--lang", "zh")
    text = capsys.readouterr().out
    assert text.startswith("用法：prgui")
    assert not re.search(r"\b(the|show|options|repeatable)\b", text)
    assert max(map(cell_len, text.splitlines())) <= 80
    assert not re.search(r"^ *[，。；）]", text, re.M)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--nonsense"],
        ["--pick"],
        ["--counts", "a"],
        ["--demo=1"],
        ["--demo", "--pick", "x"],
        ["x.csv"],
    ],
)
def test_errors_are_chinese(arguments, run):
    code, _, errors = run("eval", "--lang=zh-CN", *arguments)
    assert code == 2
    assert IDEOGRAPH.search(errors)
    assert not re.search(r"(?<![-\w])[a-z]+ [a-z]+ [a-z]+", errors)


def test_the_language_lasts_for_one_call(run):
    run("eval", "--demo", "--lang", "zh")
    assert "Ranking" in run("eval", "--demo")[1]


def test_an_unknown_language_is_refused_with_those_that_there_are(run, tmp_path):
    assert run("eval", "--demo", "--lang", "xx")[::2] == (
        2,
        'prgui: There is no language "xx". Choose one of "en", "zh".\n',
    )
    with pytest.raises(prgui.InputError, match='"en", "zh"'):
        prgui.report(prgui.compare([0, 1], {"a": [0, 1]}), tmp_path / "r.html", lang="xx")
