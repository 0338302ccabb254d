"""The real process, with streams that fail and a Ctrl+C that comes early."""

import os
import subprocess
import sys

import pytest

from prgui.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


@pytest.fixture
def shell(write, tmp_path):
    write("label,score\n1,0.9\n0,0.4\n1,0.3\n", "a.csv")

    def shell(line):
        script = f'prgui() {{ "$0" -m prgui "$@"; }}; {line}'
        done = subprocess.run(
            ["sh", "-c", script, sys.executable], cwd=tmp_path, capture_output=True, text=True
        )
        return done.returncode, done.stdout, done.stderr

    return shell


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prgui eval a.csv >/dev/full", "standard output could not be written (No space"),
        ("prgui --help >/dev/full", "standard output could not be written (No space"),
        ("ulimit -f 1; PYTHONUNBUFFERED=1 prgui eval a.csv --json >out", "(File too large)"),
        ("prgui eval a.csv --json >&-", "tandard output is closed"),
        ("ulimit -f 1; prgui report a.csv -o a.prgui", "limit on a file's size"),
        ("ulimit -f 8; prgui report a.csv -o a.xlsx", "limit on a file's size"),
    ],
)
def test_lost_output_gets_one_true_message(line, cause, shell):
    status, _, errors = shell(line)
    assert (status, errors.count("\n")) == (2, 1), errors
    assert cause.lower() in errors.lower()


def test_a_report_needs_no_streams(shell, tmp_path):
    assert shell("prgui report a.csv -o b.csv >&- 2>&-") == (0, "", "")
    assert "\n" in (tmp_path / "b.csv").read_text("utf-8")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_refusal_that_cannot_be_shown_still_exits_with_2(redirection, shell):
    assert shell(f"prgui --colour {redirection}") == (2, "", "")


def test_a_reader_may_leave_early():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "prgui", "eval", "--demo"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("module", ["argparse", "numpy", "datetime", "prgui.loading"])
def test_ctrl_c_during_an_import_exits_quietly(module):
    code = (
        "import runpy, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"sys.addaudithook(lambda event, about: event == 'import' and about[0] == {module!r}"
        " and signal.raise_signal(signal.SIGINT)); runpy.run_module('prgui', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", code, "eval", "--demo"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_streams_that_a_notebook_has_replaced_are_left_alone(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["prgui", "--colour"])
    assert main() == 2
    assert "--help" in capsys.readouterr().err
