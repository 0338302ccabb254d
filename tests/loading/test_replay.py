"""A reading is an input: replayed, it gives the same models whatever the numbers have become."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.api import unwrap
from prgui.content.command import arguments
from prgui.content.messages import Audience, say
from prgui.core.data.options import Options
from prgui.core.errors import Refusal
from prgui.loading.load import load, replay
from tests.loading.test_layouts import LAYOUTS, NOISE


def test_a_model_that_has_fallen_to_chance_is_still_there(clean, save):
    path = save({"label": clean.label, "a": NOISE, "b": NOISE[::-1], "c": clean.score})
    [before] = load(path, Options(score=("c",)))
    save({"c": NOISE, "new_score": clean.score, "label": clean.label})
    [after] = replay(before.source)
    assert (after.name, after.score, after.scores.tolist()) == (
        before.name,
        before.score,
        NOISE.tolist(),
    )
    assert after.source.digest != before.source.digest


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_replays_on_shuffled_labels(name, clean, save):
    source = load(save(LAYOUTS[name](clean.label, clean.score)), Options())[0].source
    shuffled = pd.Series(np.random.default_rng(2).permutation(clean.label))
    save(LAYOUTS[name](shuffled, clean.score))
    [model] = replay(source)
    assert model.source.reading == source.reading
    assert (model.labels.tolist(), model.scores.tolist()) == (
        (shuffled == 1).tolist(),
        clean.score.tolist(),
    )


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_command_spells_out_the_reading_and_gives_the_same_figures(name, clean, save, run):
    analysis = prgui.load(save(LAYOUTS[name](clean.label, clean.score)))
    given = arguments(unwrap(analysis))
    assert {"--label", "--score"} <= set(given), shlex.join(given)
    assert json.loads(run("eval", *given, "--json")[1])["models"] == analysis.to_dict()["models"]


def test_a_file_that_a_spreadsheet_saved_anew_replays(clean, save, write):
    source = load(save(clean), Options())[0].source
    write("Results\n\n" + clean.to_csv(index=False, sep=";", decimal=","), "t.csv")
    assert replay(source)[0].scores.tolist() == clean.score.tolist()


def test_a_missing_column_is_named(clean, save):
    source = load(save({**clean, "score_b": NOISE}), Options())[0].source
    save(clean)
    with pytest.raises(Refusal) as refusal:
        replay(source)
    assert 't.csv: there is no column "score_b"' in say(refusal.value, Audience.WINDOW)


def test_a_file_that_changes_while_it_is_read_is_refused(clean, save):
    path = save(clean)

    def meddle(task, fraction):
        if task.code == "task_reading":
            save(clean[::-1][1:])

    with pytest.raises(Refusal) as refusal:
        load(path, Options(), meddle)
    assert refusal.value.message.code == "changed_while_read"
