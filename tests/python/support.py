"""What the tests of the package share."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sys.executable).parent / "hanahat")
sys.path.insert(0, str(ROOT / "examples" / "python"))

from agent import careful  # noqa: E402, F401


def run(*arguments, **more):
    words = [COMMAND, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=300, **more)


def printed(*arguments):
    """The lines of JSON that the command prints."""
    return [json.loads(line) for line in run(*arguments, "--format", "json").stdout.splitlines()]


def erratic(observations, legal):
    """Any legal move, but always the same for one observation."""
    weights = np.random.default_rng(0).integers(1, 1000, (observations.shape[1], legal.shape[1]))
    return ((observations @ weights.astype(float) % 997 + 1) * legal).argmax(1)


def play(games, agent):
    while not games.done.all():
        games.step(agent(games.observations(), games.legal()))
    return games


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
