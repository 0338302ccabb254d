"""The real process, with the streams that Windows gives it: redirected, or none at all."""

import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from prgui.cli import main, message_box

windows = pytest.mark.skipif(os.name != "nt", reason="only Windows starts a program like this")
PRGUI = [sys.executable, "-m", "prgui"]
ROWS = "label,得分≥\n1,0.9\n0,0.4\n1,0.3\n"
WM_CLOSE, BOX_TEXT = 0x10, 0xFFFF


@pytest.mark.parametrize(("chosen", "encoding"), [("", "utf-8"), ("gb18030", "gb18030")])
def test_redirected_output_is_utf8_unless_an_encoding_is_chosen(
    chosen, encoding, write, monkeypatch
):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    asked = [*PRGUI, "eval", write(ROWS, "三月.csv"), "--require", "ap>=0.99"]
    done = subprocess.run(asked, input=b"", capture_output=True)
    assert "得分≥" in done.stdout.decode(encoding)
    assert "三月" in done.stderr.decode(encoding)


def test_a_reader_may_leave_before_the_first_line(write):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        asked = [*PRGUI, "eval", write(ROWS), "--json"]
        done = subprocess.run(asked, input=b"", stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(message_box, "_show", lambda lines, icon: shown.append("\n".join(lines)))
    return shown


@pytest.mark.parametrize(
    ("argument", "status", "ending"),
    [("--nonsense", 2, "See prgui --help."), ("--help", 0, "`prgui --help` in a terminal.")],
)
def test_without_a_console_the_words_go_into_one_box(argument, status, ending, boxes):
    assert message_box.run(lambda: main([argument])) == status
    assert [text[-len(ending) :] for text in boxes] == [ending]


def test_without_a_console_a_crash_is_shown_and_a_warning_is_not(boxes):
    assert message_box.run(lambda: print("a warning", file=sys.stderr) or 0) == 0
    assert message_box.run(lambda: 1 // 0) == 1
    assert [text.splitlines()[-1].partition(":")[0] for text in boxes] == ["ZeroDivisionError"]


@pytest.fixture
def start(tmp_path):
    """Start prgui as `prgui-window` is started, with its settings in a folder of the test's."""
    script = f"""
import sys
from PySide6.QtCore import QSettings
from prgui.cli import main
assert sys.stdout is sys.stderr is None
QSettings.setDefaultFormat(QSettings.IniFormat)
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, {str(tmp_path)!r})
sys.exit(main())"""
    started = []

    def start(*arguments):
        python = Path(sys.executable).with_name("pythonw.exe")
        bare = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESTDHANDLES)
        asked = [python, "-c", script, *arguments]
        started.append(
            subprocess.Popen(asked, startupinfo=bare, creationflags=subprocess.DETACHED_PROCESS)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()


def window_of(process, titled):
    """Wait for the process to show a window whose title passes the test."""
    user32, owner, window = ctypes.windll.user32, ctypes.c_ulong(), None
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        while window := user32.FindWindowExW(None, window or None, None, None):
            user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
            user32.GetWindowTextW(window, title := ctypes.create_unicode_buffer(200), 200)
            ours = owner.value == process.pid and user32.IsWindowVisible(window)
            if ours and titled(title.value):
                return window
        time.sleep(0.1)
    pytest.fail(f"no such window; the exit status is {process.poll()}")


@windows
def test_prgui_window_shows_a_bad_argument_in_a_box(start):
    process, text = start("--nonsense"), ctypes.create_unicode_buffer(200)
    box = window_of(process, "prgui".__eq__)
    ctypes.windll.user32.GetDlgItemTextW(box, BOX_TEXT, text, 200)
    ctypes.windll.user32.PostMessageW(box, WM_CLOSE, 0, 0)
    assert text.value == "prgui: unrecognized arguments: --nonsense. See prgui --help."
    assert process.wait(60) == 2


@windows
def test_prgui_window_opens_a_file_and_closes_in_silence(start, write):
    saved = Path(write(ROWS, "我的 数据/三月 预测.csv")).with_suffix(".prgui")
    assert main(["report", str(saved.with_suffix(".csv")), "-o", str(saved)]) == 0
    process = start(saved)
    window = window_of(process, lambda title: "三月 预测" in title)
    ctypes.windll.user32.PostMessageW(window, WM_CLOSE, 0, 0)
    assert process.wait(60) == 0


@windows
def test_an_unattended_report_never_waits_at_a_box(start, write, tmp_path):
    assert start("report", write(ROWS), "-o", tmp_path / "b.csv").wait(120) == 0
    assert start("report", tmp_path / "none.csv", "-o", tmp_path / "b.csv").wait(120) == 2
