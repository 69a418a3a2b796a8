"""Shards, and a study on a local Dask cluster."""

import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

from distributed import Client, LocalCluster
from support import ROOT, InFolder, careful, printed

import hanahat

STUDY = {"players": 4, "games": 4000, "causes": True}


def shard(number, mark):
    """The fifth kills its worker once, in the midst of its games."""

    def die(unit, done, total):
        if number == 5 and not Path(mark).exists():
            Path(mark).write_text(f"{done} {total}")
            os.kill(os.getpid(), signal.SIGKILL)

    return hanahat.losses("milliner", **STUDY, shard=(number, 8), threads=1, progress=die)


class Cluster(InFolder):
    def test_a_study_that_loses_a_worker_equals_the_run_in_one_piece(self):
        mark = self.folder / "killed"
        local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
        with (
            LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
            Client(cluster) as client,
        ):
            shards = client.gather(client.map(shard, range(1, 9), mark=str(mark)))
        done, total = map(int, mark.read_text().split())
        self.assertTrue(0 < done < total)
        merged, whole = hanahat.merge(reversed(shards)), hanahat.losses("milliner", **STUDY)
        self.assertIsInstance(merged, hanahat.Losses)
        self.assertEqual((merged.to_dict(), merged.to_html()), (whole.to_dict(), whole.to_html()))

    def test_the_example_prints_the_whole_study(self):
        example = ROOT / "examples" / "cluster" / "with_dask.py"
        said = subprocess.check_output([sys.executable, example, "2000"], text=True, timeout=120)
        self.assertEqual(said.strip(), repr(hanahat.losses("mod20", players=4, games=2000)))

    def test_shards_of_an_agent_merge_here_and_in_the_shell(self):
        side = [careful, "aww"]
        shards = [hanahat.losses(side, games=40, shard=(it, 2), rows="losses") for it in (1, 2)]
        paths = [self.folder / f"{it}.run" for it in (1, 2)]
        for one, path in zip(shards, paths, strict=True):
            one.save(path)
        whole = hanahat.losses(side, games=40, rows="losses")
        self.assertEqual(hanahat.merge(shards).columns("losses"), whole.columns("losses"))
        self.assertEqual(hanahat.merge([shards[0], paths[1]]), whole)
        self.assertEqual(printed("merge", *paths), [whole.to_dict()])

        with self.assertRaisesRegex(hanahat.Error, "missing shard 2/2") as raised:
            hanahat.merge(shards[:1])
        self.assertEqual(raised.exception.partial.games, shards[0].games)
        with self.assertRaisesRegex(hanahat.Error, "item 0 and item 1 .* the seed"):
            hanahat.merge([shards[0], hanahat.losses(side, games=40, seed=1, shard=(2, 2))])
