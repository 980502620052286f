import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wendnav as wn

ROOT = Path(__file__).resolve().parents[3]
os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def native():
    """Runs the command, and gives the lines of its JSON."""

    def run(*arguments):
        command = [ROOT / "build/wend", *map(str, arguments), "--json"]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    """A folder with demo.json, and with door.json and its agents, door.csv."""
    folder = tmp_path_factory.mktemp("scenes")
    for name in ("demo", "door"):
        subprocess.run([ROOT / "build/wend-demo-level", folder, name], check=True, stdout=subprocess.DEVNULL)
    return folder


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("WEND_DATA"):
        pytest.skip("WEND_DATA does not name the public maps")
    return Path(os.environ["WEND_DATA"])


@pytest.fixture
def meadow():
    """Level ground 40 m square, with a pillar in the middle."""
    ground = wn.Ground()
    ground.add_heightmap(np.zeros((2, 2)), spacing=40)
    ground.add_cylinder(wn.Cylinder((20, -1, 20), radius=3, height=5))
    return ground


@pytest.fixture
def mesh(meadow):
    return wn.bake(meadow, tile_size=8)
