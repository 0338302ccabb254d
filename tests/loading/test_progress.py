from threading import Event

import numpy as np
import pandas as pd
import pytest

from prgui.core import parallel, progress
from prgui.core.data.options import Options
from prgui.core.messages import Message
from prgui.core.progress import Cancelled
from prgui.loading.load import load
from prgui.loading.preview import preview
from tests.loading.test_formats import WRITERS

PARSED_WHOLE = ["a.xlsx", "records.json", "columns.json", "split.json", "lists.json"]


@pytest.fixture(scope="module")
def long():
    rng = np.random.default_rng(0)
    return pd.DataFrame({"label": np.arange(20_000) % 2, "score": rng.random(20_000).round(4)})


@pytest.mark.parametrize("name", PARSED_WHOLE)
def test_files_that_are_parsed_whole_report_on_the_way(name, long, tmp_path):
    WRITERS[name](long, tmp_path / name)
    calls = []
    [model] = load(str(tmp_path / name), Options(), lambda *call: calls.append(call))
    opening = Message("task_opening", file=name)
    fractions = [fraction for task, fraction in calls if task == opening and fraction]
    assert len(set(fractions)) > 3
    assert fractions == sorted(fractions)
    assert fractions[-1] <= 1
    assert model.scores.tolist() == long.score.tolist()


@pytest.mark.parametrize("read", [load, preview])
@pytest.mark.parametrize("name", PARSED_WHOLE)
def test_cancel_stops_the_parsing(name, read, long, tmp_path):
    WRITERS[name](long, tmp_path / name)

    def cancel(task, fraction):
        if task.code == "task_opening" and 0 < fraction < 0.9:
            raise Cancelled

    with pytest.raises(Cancelled):
        read(str(tmp_path / name), Options(), cancel)


def test_cancel_stops_the_search_for_classes_that_the_sample_lacks(write):
    def cancel(task, fraction):
        if task.code == "task_reading":
            raise Cancelled

    path = write("label,score\n" + "cat,0.25\n" * 50_000)
    with pytest.raises(Cancelled):
        preview(str(path), Options(), cancel)


def test_cancel_does_not_wait_for_work_that_cannot_report():
    release, finished = Event(), Event()

    def work():
        release.wait(30)
        finished.set()

    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        progress.awaited(work, cancel)
    assert not finished.is_set()
    release.set()


def test_reading_that_is_left_half_way_waits_for_no_thread():
    release, finished = Event(), Event()

    def work(item):
        if item:
            release.wait(30)
            finished.set()

    results = parallel.ahead(work, range(100))
    next(results)
    results.close()
    assert not finished.is_set()
    release.set()
