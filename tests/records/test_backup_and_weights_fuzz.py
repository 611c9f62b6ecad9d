"""A damaged backup or file of weights opens, or is refused in words."""

import contextlib
import io
import json
import re
import zipfile
from pathlib import Path
from random import Random

import numpy as np

from rummy5000.bots.evaluation.network import FEATURES_VERSION
from rummy5000.pocket.restoring import BadBackup, read_backup
from support.swollen_files import load_weights

BACKUP = Path(__file__).parents[1] / "fixtures/pocket-1/backup.json"


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(2):
        data[rng.randrange(len(data))] = rng.choice(b"\0\1\xff019-('{")
    return bytes(data)


def test_a_backup_with_a_value_swapped():
    text, rng, refused = json.dumps(json.loads(BACKUP.read_bytes())), Random(0), 0
    values = list(re.finditer(r'(?<=": )("[^"\\]*"|[\w.]+)', text))
    for value in rng.sample(values, 20):
        other = rng.choice(["null", "-1", "1e999", "[]", "{}", '""', rng.choice(values)[0]])
        try:
            read_backup(f"{text[: value.start()]}{other}{text[value.end() :]}".encode())
        except BadBackup:
            refused += 1
    assert refused


def test_weights_damaged_outside_and_in():
    file, rng = io.BytesIO(), Random(0)
    layers = {f"{part}_{at}": np.zeros(2) for part in ("value", "guess") for at in (0, 1)}
    np.savez_compressed(file, features_version=FEATURES_VERSION, **layers)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(200):
        victim = rng.choice([*parts])
        inside = io.BytesIO()
        with zipfile.ZipFile(inside, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, damaged(part, rng) if name == victim else part)
        for data in (damaged(file.getvalue(), rng), inside.getvalue()):
            with contextlib.suppress(ValueError):
                load_weights(data)
