"""Paths with spaces and Chinese, and files that another program holds open."""

import os
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from prgui.export.formats import FORMATS
from prgui.gui.files import autosave
from tests.gui.test_recovery import crash, take_offer

windows = pytest.mark.skipif(os.name != "nt", reason="only Windows keeps others from an open file")
ROWS = pd.DataFrame({"label": [1, 0, 1, 0], "score": [0.9, 0.4, 0.3, 0.1]})
AP = (1 + 2 / 3) / 2
WRITERS = {
    ".csv": lambda rows, path: rows.to_csv(path, index=False),
    ".csv.gz": lambda rows, path: rows.to_csv(path, index=False),
    ".xlsx": lambda rows, path: rows.to_excel(path, index=False),
    ".parquet": lambda rows, path: rows.to_parquet(path),
    ".feather": lambda rows, path: rows.to_feather(path),
    ".npy": lambda rows, path: np.save(path, rows.to_records(index=False)),
    ".npz": lambda rows, path: np.savez(path, **rows),
}


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(autosave, "PAUSE_MS", 0)


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "我的 数据 (100%)").mkdir()
    return folder


def written(path, rows=ROWS):
    WRITERS["".join(path.suffixes)](rows, path)
    return path


def positives(user):
    return [entry.curve.size[1] for entry in user.store.analysis.entries]


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_file_is_let_go_once_read_so_it_can_be_replaced_and_reloaded(suffix, user, folder):
    user.open(path := written(folder / f"三月 预测{suffix}"))
    assert positives(user) == [2]
    written(folder / f"new{suffix}", pd.concat([ROWS, ROWS])).replace(path)
    user.menu("reload")
    user.wait()
    assert positives(user) == [4]


def test_labels_and_a_folder_of_parts_are_read(evaluate, folder):
    (parts := folder / "各 部分").mkdir()
    written(parts / "part-0.parquet", ROWS[["score"]][:2])
    written(parts / "part-1.parquet", ROWS[["score"]][2:])
    found = evaluate(parts, "--labels", written(folder / "真实 标签.csv", ROWS[["label"]]))
    assert found["models"][0]["ap"] == pytest.approx(AP)


def test_the_owner_file_that_excel_leaves_in_a_folder_is_no_part(evaluate, folder):
    written(folder / "part-0.xlsx")
    (folder / "~$part-0.xlsx").write_bytes(b"\x04user" + b" " * 160)
    assert evaluate(folder)["models"][0]["ap"] == pytest.approx(AP)


def test_every_export_is_written(run, folder):
    source, outputs = written(folder / "预 测.csv"), [folder / f"报 告{each}" for each in FORMATS]
    assert run("report", source, *(f"--output={path}" for path in outputs))[0] == 0
    assert {path for path in folder.iterdir() if path.stat().st_size} == {source, *outputs}


def test_work_is_recovered_saved_reopened_and_reloaded(user, folder):
    user.folder = folder
    user.open(path := written(folder / "三月 预测.csv"))
    user.rename("mine")
    crash(user)
    take_offer(user)
    user.menu("save")
    user.wait()
    user.quit()
    user.start()
    user.open(user.written)
    written(path, pd.concat([ROWS, ROWS]))
    user.menu("reload")
    user.wait()
    assert (user.names(), positives(user)) == (["mine"], [4])


@contextmanager
def in_excel(path, others_may_read=True):
    import _winapi as api

    access = api.GENERIC_READ | api.GENERIC_WRITE
    handle = api.CreateFile(str(path), access, int(others_may_read), 0, api.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        api.CloseHandle(handle)


@windows
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_file_in_excel_is_read_if_it_is_shared_and_else_the_cause_is_named(suffix, run, folder):
    with in_excel(path := written(folder / f"a{suffix}")):
        assert run("eval", path)[0] == 0
    with in_excel(path, others_may_read=False):
        status, _, errors = run("eval", path)
    assert (status, "open in Excel" in errors, path.name in errors) == (2, True, True)


@windows
def test_an_export_leaves_a_file_in_excel_whole_and_works_once_it_is_closed(run, folder):
    source, output = written(folder / "a.csv"), written(folder / "b.xlsx")
    before = output.read_bytes()
    with in_excel(output):
        status, _, errors = run("report", source, "-o", output)
    assert (status, "open in Excel" in errors) == (2, True)
    assert (output.read_bytes(), set(folder.iterdir())) == (before, {source, output})
    assert run("report", source, "-o", output)[0] == 0


@windows
@pytest.mark.parametrize("action", ["save", "reload"])
def test_the_window_keeps_its_work_when_a_file_is_held(action, user, folder):
    user.open(source := written(folder / "a.csv"))
    user.menu("save")
    user.wait()
    user.rename("mine")
    with in_excel(user.written), in_excel(source, others_may_read=False):
        user.menu(action)
        user.wait()
    assert "open in Excel" in user.window.messages.text.text()
    assert (user.names(), user.window.isWindowModified()) == (["mine"], True)
