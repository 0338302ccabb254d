"""Files that released versions wrote. Never remake them, nor the results that lie beside them."""

import json
import zipfile
from pathlib import Path

import msgspec
import pytest

import prgui
from prgui.saved import v2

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
    wanted = pytest.approx(then, rel=1e-9) if isinstance(then, float) else then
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


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ["version-2-every-key", "version-2-detector"])
def test_a_file_of_version_2_gives_what_its_release_gave(name, saved_again, tmp_path):
    """The first has a detector too, hidden: none can be shown at an assumed prevalence."""
    analysis = prgui.load(DATA / f"{name}.prgui")
    if saved_again:
        prgui.report(analysis, tmp_path / "again.prgui")
        analysis = prgui.load(tmp_path / "again.prgui")
    released = json.loads((DATA / f"{name}.json").read_text("utf-8"))
    assert differences(analysis.to_dict(), released) == []


def keys_in_use(value):
    """Each type and key that somewhere holds more than nothing."""
    if isinstance(value, msgspec.Struct):
        for key, held in msgspec.structs.asdict(value).items():
            if held:
                yield type(value), key
            yield from keys_in_use(held)
    elif isinstance(value, tuple | dict):
        for held in value.values() if isinstance(value, dict) else value:
            yield from keys_in_use(held)


def test_the_file_of_version_2_uses_every_key():
    with zipfile.ZipFile(DATA / "version-2-every-key.prgui") as archive:
        manifest = msgspec.json.decode(archive.read("analysis.json"), type=v2.ManifestV2)
    types = [kind for name, kind in vars(v2).items() if name.endswith("V2")]
    every = {(kind, key) for kind in types for key in kind.__struct_fields__}
    assert every - set(keys_in_use(manifest)) == set()
