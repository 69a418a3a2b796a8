"""A study in shards on a Dask cluster.

python examples/cluster/with_dask.py [GAMES] [SCHEDULER]
"""

import sys

from distributed import Client

import hanahat

SHARDS = 32


def shard(number: int, games: str) -> hanahat.Losses:
    return hanahat.losses("mod20", players=4, games=games, shard=(number, SHARDS), threads=1)


def main(games: str = "1m", scheduler: str | None = None) -> None:
    # With no scheduler's address, this starts a cluster on this machine.
    with Client(scheduler) as client:
        shards = client.map(shard, range(1, SHARDS + 1), games=games)
        print(hanahat.merge(client.gather(shards)))


if __name__ == "__main__":
    main(*sys.argv[1:])
