"""Damaged files give a result or the public error, and nothing else, in bounded time and memory.

`PRGUI_FUZZ` sets the number of files for each kind.
"""

import io
import json
import os
import random
import shutil
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import prgui
from tests.scenes import simulated

ROUNDS = int(os.environ.get("PRGUI_FUZZ", 100))
DATA = Path(__file__).parent.parent / "data"
TEXTS = [
    b'id,label,score,note\n1,1,0.9,"a,b"\n2,0,0.2,c\n3,1,0.4,\n4,0,0.6,d\n',
    b"Title\n\nactual;predicted;confidence\r\nyes;yes;90,5%\r\nno;no;60%\r\nno;yes;70%\r\n",
    b"model truth probs sample_weight\na 1 [0.1,0.9] 2\na 0 [0.7,0.3] 1\nb 1 [0.6,0.4] 1\n",
    b"truth,cat,dog,fox\ncat,.8,.1,.1\ndog,.2,.7,.1\nfox,.3,.3,.4\n",
    b'[{"label": true, "p": {"score": 0.5}}, {"label": false, "p": {"score": 0.25}}]',
    b'{"y_true": [0, 1, 1], "y_score": [[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]]}',
    b'{"label": "a", "score": 0.9}\n{"label": "b", "score": 0.1}\n{"label": "a", "score": 0.4}\n',
    b"@relation r\n@attribute label {0,1}\n@attribute score numeric\n@data\n1,0.9\n0,0.2\n1,?\n",
    b"truth,logit_a,logit_b,logit_c\na,2,0,-1\nb,0,1,0\nc,1,1,3\n",
    b"label,marker\n1,>100\n0,<0.5\n1,12\n0,3\n",
    "标签,分数\n是,0.9\n否,0.2\n是,0.4\n".encode("gb18030"),
    "label\tscore\n1\t0.9\n0\t0.2\n".encode("utf-16"),
]
ROLES = {"group": "site", "bands": "age", "time": "day", "cluster": "who", "amount": "sum"}
WITH_ROLES = b"""label,score,site,age,day,who,sum,rule,split
1,0.9,a,30,2026-01-05,p1,10.5,yes,val\n0,0.2,b,41,2026-02-06,p2,3,no,val
1,0.4,a,55,2026-03-07,p1,"1,200",no,test\n0,0.6,b,62,2026-04-08,p3,7,yes,test
1,0.7,b,23,2026-05-09,p4,0,yes,test\n0,0.1,a,70,2026-06-10,p5,9,no,val
"""
TABLE = pd.DataFrame({"label": [1, 0, 1, 0], "score": [0.9, 0.2, 0.4, 0.6]})
BINARIES = {
    "a.parquet": TABLE.to_parquet,
    "a.feather": TABLE.to_feather,
    "a.xlsx": partial(TABLE.to_excel, engine="xlsxwriter"),
    "a.npz": lambda path: np.savez(path, **TABLE),
    **dict.fromkeys(["a.csv.gz", "a.csv.xz", "a.csv.bz2", "a.zip"], TABLE.to_csv),
}
PIECES = [
    *(bytes([byte]) for byte in b',;\t |"\n\r\0[](){}:#%-.e019\xff\xe4'),
    b"inf", b"nan", b"1e999", b"-1e308", b"5e-324", b"null", b"9" * 30, b"tensor(", "是".encode(),
]  # fmt: skip
VALUES = [None, -1, 0, 1, 7, 10**30, 0.5, -1e308, "", "x", "inf", "arrays/0.npy", [], {}, True, [1]]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        copied = data[rng.randrange(len(data) + 1) :][:12]
        data[start : start + rng.choice([0, 0, 1, 3, 9])] = rng.choice(
            [b"", copied, *rng.sample(PIECES, 3)]
        )
    return bytes(data)


def with_a_wrong_value(text, rng):
    node = document = json.loads(text)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.1:
            break
        node = node[key]
    node[key] = rng.choice(VALUES)
    return json.dumps(document).encode()


def damaged_saved(sound, rng):
    """Mostly a sound zip with a wrong value inside, since a checksum would catch the rest."""
    if rng.random() < 0.15:
        return damaged(sound.read_bytes(), rng)
    with zipfile.ZipFile(sound) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if rng.random() < 0.3:
        name = rng.choice(list(members))
        at = rng.randrange(len(members[name]))
        members[name] = members[name][:at] + rng.randbytes(2) + members[name][at + 2 :]
    else:
        members["analysis.json"] = with_a_wrong_value(members["analysis.json"], rng)
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def texts(folder, rng):
    (folder / "text.csv").write_bytes(damaged(rng.choice(TEXTS), rng))
    return folder / "text.csv", {"drop_missing": rng.random() < 0.5}


def roles(folder, rng):
    (folder / "roles.csv").write_bytes(damaged(WITH_ROLES, rng))
    asked = ROLES | {"decision": "rule", "where": "age>25", "tune_where": "split=val"}
    chosen = dict(rng.sample(sorted(asked.items()), 3))
    return folder / "roles.csv", {"drop_missing": rng.random() < 0.5, **chosen}


def binaries(folder, rng):
    name, write = rng.choice(list(BINARIES.items()))
    if not (folder / name).exists():
        write(folder / name)
    path = folder / f"damaged-{name}"
    path.write_bytes(damaged((folder / name).read_bytes(), rng))
    return path, {}


def boxes(folder, rng):
    shutil.rmtree(folder := folder / "boxes", ignore_errors=True)
    folder.mkdir()
    scene = simulated(pictures=3)
    paths = scene.coco(folder)
    if write_truth := rng.choice([None, scene.yolo_truth, scene.voc_truth]):
        shutil.rmtree(folder)
        paths = scene.yolo_detections(folder / "found"), write_truth(folder / "truth")
    victim = rng.choice(sorted(path for path in folder.rglob("*") if path.is_file()))
    damage = rng.choice([damaged, with_a_wrong_value] if victim.suffix == ".json" else [damaged])
    victim.write_bytes(damage(victim.read_bytes(), rng))
    return paths[0], {"labels": paths[1]}


def saved(folder, rng):
    sound = rng.choice(sorted(DATA.glob("*.prgui")))
    (folder / "saved.prgui").write_bytes(damaged_saved(sound, rng))
    return folder / "saved.prgui", {}


KINDS = {kind.__name__: kind for kind in (texts, roles, binaries, boxes, saved)}


def fuzz(kind, folder):
    import faulthandler
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))
    opened = 0
    for seed in range(ROUNDS):
        faulthandler.dump_traceback_later(60, exit=True)
        path, options = KINDS[kind](folder, random.Random(seed))
        try:
            json.dumps(prgui.load(path, **options).to_dict(), allow_nan=False)
            opened += 1
        except prgui.InputError as error:
            # The catch-all around other libraries must not hide a fault in prgui's own text reader.
            assert kind not in ("texts", "roles") or "damaged" not in str(error), path.read_bytes()
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise
    print(opened)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the memory with setrlimit")
@pytest.mark.parametrize("kind", KINDS)
def test_fuzzed_files_open_or_are_refused(kind, tmp_path, pytestconfig):
    command = [sys.executable, "-m", "tests.loading.test_fuzz", kind, tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert 0 < int(done.stdout) < ROUNDS


if __name__ == "__main__":
    fuzz(sys.argv[1], Path(sys.argv[2]))
