"""Damaged files give a result or the public error, and nothing else, in bounded time and memory.

`PRGUI_FUZZ` sets the number of files for each kind.
"""

import io
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import prgui

ROUNDS = int(os.environ.get("PRGUI_FUZZ", 150))
SAVED = Path(__file__).parent.parent / "data" / "version-1.prgui"
TEXTS = [
    b'id,label,score,note\n1,1,0.9,"a,b"\n2,0,0.2,c\n3,1,0.4,\n4,0,0.6,d\n',
    b"Title\n\nactual;predicted;confidence\r\nyes;yes;90,5%\r\nno;no;60%\r\nno;yes;70%\r\n",
    b"model truth probs sample_weight\na 1 [0.1,0.9] 2\na 0 [0.7,0.3] 1\nb 1 [0.6,0.4] 1\n",
    b"truth,cat,dog,fox\ncat,.8,.1,.1\ndog,.2,.7,.1\nfox,.3,.3,.4\n",
    b'[{"label": true, "p": {"score": 0.5}}, {"label": false, "p": {"score": 0.25}}]',
    b'{"y_true": [0, 1, 1], "y_score": [[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]]}',
]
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


def damaged_saved(rng):
    """Mostly a sound zip with a wrong value inside, since a checksum would catch the rest."""
    if rng.random() < 0.15:
        return damaged(SAVED.read_bytes(), rng)
    with zipfile.ZipFile(SAVED) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if rng.random() < 0.3:
        name = rng.choice(list(members))
        at = rng.randrange(len(members[name]))
        members[name] = members[name][:at] + rng.randbytes(2) + members[name][at + 2 :]
    else:
        node = manifest = json.loads(members["analysis.json"])
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.1:
                break
            node = node[key]
        node[key] = rng.choice(VALUES)
        members["analysis.json"] = json.dumps(manifest)
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def fuzz(path):
    import faulthandler
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))
    opened = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        faulthandler.dump_traceback_later(20, exit=True)
        path.write_bytes(
            damaged_saved(rng) if path.suffix == ".prgui" else damaged(rng.choice(TEXTS), rng)
        )
        try:
            json.dumps(
                prgui.load(path, drop_missing=seed % 2 and path.suffix != ".prgui").to_dict(),
                allow_nan=False,
            )
            opened += 1
        except prgui.InputError as error:
            # The catch-all around other libraries must not hide a fault in prgui's own text reader.
            assert path.suffix == ".prgui" or "damaged" not in str(error), (seed, path.read_bytes())
    print(opened)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the memory with setrlimit")
@pytest.mark.parametrize("name", ["text.csv", "saved.prgui"])
def test_fuzzed_files_open_or_are_refused(name, tmp_path):
    done = subprocess.run(
        [sys.executable, __file__, tmp_path / name], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert 0 < int(done.stdout) < ROUNDS


if __name__ == "__main__":
    fuzz(Path(sys.argv[1]))
