import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import prgui
from prgui import export
from prgui.api import unwrap
from prgui.atomic import replacing
from prgui.bundled import TEACHING
from prgui.core.messages import Message
from prgui.core.progress import Cancelled

ANALYSIS = prgui.compare([0, 1, 0, 1], {"m": [0.1, 0.9, 0.6, 0.4]})
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes or limits")


@pytest.fixture(params=list(export.FORMATS))
def old(request, tmp_path):
    """A file that must come through whole, with nothing left beside it."""
    path = tmp_path / f"old{request.param}"
    path.write_bytes(b"precious")
    yield path
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [
        (path.name, b"precious")
    ]


def failing(code):
    def fail(*arguments, **keywords):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_full_disk_leaves_the_old_file(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(prgui.InputError, match="could not be written"):
        prgui.report(ANALYSIS, old)


def test_a_read_only_folder_leaves_the_old_file(old, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(prgui.InputError, match="another folder"):
        patch.setattr(Path, "open", failing(errno.EROFS))  # Permissions would not stop root.
        prgui.report(ANALYSIS, old)


def test_cancel_leaves_the_old_file(old):
    def cancel(task, fraction):
        if task != Message("resampling"):
            raise Cancelled

    with pytest.raises(Cancelled):
        export.write(unwrap(ANALYSIS), [old], export.Style(), None, cancel)


def test_a_kill_part_way_leaves_the_old_file(tmp_path):
    path = tmp_path / "old.prgui"
    path.write_bytes(b"precious")
    code = (
        "import os, sys, prgui; os.fsync = lambda file: (print(flush=True), sys.stdin.read());"
        "prgui.report(prgui.compare([0, 1], {'m': [0, 1]}), sys.argv[1])"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline()
        child.kill()
    assert path.read_bytes() == b"precious"


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", -15), ("SIGHUP", -1), ("SIGINT", 130)])
def test_a_signal_part_way_leaves_no_temporary_file(name, status, tmp_path):
    path = tmp_path / "old.xlsx"
    path.write_bytes(b"precious")
    code = (
        "import signal, sys, xlsxwriter; from prgui.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        "xlsxwriter.Workbook.close = lambda book: (print('now'), sys.stdin.read()); main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, "report", TEACHING.path, "-o", path],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    ) as child:  # fmt: skip
        assert child.stdout.readline() == b"now\n"
        assert len(list(tmp_path.iterdir())) == 3
        child.send_signal(getattr(signal, name))
        assert (child.wait(), child.stderr.read()) == (status, b"")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"precious")


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(prgui.InputError, match="read-only"):
        prgui.report(ANALYSIS, old)


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.csv")
    with pytest.raises(prgui.InputError, match="a pipe"):
        prgui.report(ANALYSIS, path)
    assert path.is_fifo()


@pytest.mark.parametrize("existed", [False, True])
def test_a_slow_write_does_not_replace_a_newer_one(existed, tmp_path):
    path = tmp_path / "a.prgui"
    if existed:
        path.write_bytes(b"old")
    with pytest.raises(prgui.InputError, match="written_meanwhile"), replacing(path) as slow:
        slow.write(b"one")
        with replacing(path) as quick:
            quick.write(b"two")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"two")


def test_a_failure_says_which_outputs_were_written(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, _, message = run("report", TEACHING.path, "-o", "a.csv", "-o", "no/b.csv", "-o", "c.csv")
    assert (code, [path.name for path in tmp_path.iterdir()]) == (2, ["a.csv"])
    assert "no such folder" in message
    assert message.endswith(f"Written: a.csv. Not written: {Path('no/b.csv')}, c.csv.\n")


def test_a_full_temporary_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.mkstemp", failing(errno.ENOSPC))
    with pytest.raises(prgui.InputError, match="folder for temporary files"):
        prgui.report(ANALYSIS, tmp_path / "a.xlsx")


def test_a_sheets_name_is_cut_between_emoji(tmp_path):
    prgui.report(prgui.compare([0, 1], {"m" + "😀" * 40: [0, 1]}), path := tmp_path / "a.xlsx")
    assert CalamineWorkbook.from_path(path).sheet_names[-1] == "1 m" + "😀" * 12


@posix
def test_a_workbook_may_have_more_sheets_than_files_may_be_open(tmp_path):
    code = (
        "import resource, sys, prgui; resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16));"
        "prgui.report(prgui.compare([0, 1], {f'm{n}': [0, n + 1] for n in range(18)}), sys.argv[1])"
    )
    subprocess.run([sys.executable, "-c", code, path := tmp_path / "a.xlsx"], check=True)
    book = CalamineWorkbook.from_path(path)
    assert [len(book.get_sheet_by_name(n).to_python()) for n in book.sheet_names[-18:]] == [3] * 18


def test_an_export_never_overwrites_an_input(write, run, tmp_path):
    scores, labels = write("score\n0.9\n0.1\n"), write("label\n1\n0\n", "y.csv")
    for target in (scores, tmp_path / "." / "y.csv"):
        code, _, message = run("report", scores, "--labels", labels, "-o", target)
        assert (code, "overwrite an input" in message) == (2, True)
    assert Path(scores).read_bytes() == b"score\n0.9\n0.1\n"
