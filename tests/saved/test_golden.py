"""Files that released versions wrote. Never remake them, nor the results that lie beside them."""

import json
from pathlib import Path

import pytest

import prgui

DATA = Path(__file__).parent.parent / "data"
PROSE = {"verdict", "message", "reading"}
"""The keys whose wording may change."""
CORRECTED = {"roc_auc_ci"}
"""Its released method held the truth too seldom, and lives on as `roc_auc_delong_ci`."""


def differences(now, then, where=""):
    if isinstance(then, dict):
        keys = then.keys() - PROSE - CORRECTED
        return [d for key in keys for d in differences(now[key], then[key], f"{where}.{key}")]
    if isinstance(then, list) and len(now) == len(then):
        return [d for pair in zip(now, then, strict=True) for d in differences(*pair, where)]
    wanted = pytest.approx(then, rel=1e-12) if isinstance(then, float) else then
    return [] if now == wanted else [(where, now, then)]


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_file_with_every_key_of_version_1_gives_what_its_release_gave(saved_again, tmp_path):
    analysis = prgui.load(DATA / "version-1-every-key.prgui")
    if saved_again:
        prgui.report(analysis, tmp_path / "again.prgui")
        analysis = prgui.load(tmp_path / "again.prgui")
    released = json.loads((DATA / "version-1-every-key.json").read_text("utf-8"))
    now = analysis.to_dict()
    assert differences(now, released) == []
    delong = [model["roc_auc_delong_ci"] for model in now["models"]]
    assert differences(delong, [model["roc_auc_ci"] for model in released["models"]]) == []
