import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import prgui
from prgui import export
from prgui.api import unwrap
from prgui.core.messages import Message
from prgui.core.progress import Cancelled

ANALYSIS = prgui.compare([0, 1, 0, 1], {"m": [0.1, 0.9, 0.6, 0.4]})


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


def test_an_export_never_overwrites_an_input(write, run, tmp_path):
    scores, labels = write("score\n0.9\n0.1\n"), write("label\n1\n0\n", "y.csv")
    for target in (scores, tmp_path / "." / "y.csv"):
        code, _, message = run("report", scores, "--labels", labels, "-o", target)
        assert (code, "overwrite an input" in message) == (2, True)
    assert Path(scores).read_bytes() == b"score\n0.9\n0.1\n"
