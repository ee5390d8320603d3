"""Proves who wins the usual FIGHT game, team by team, and prints what each proof cost."""

import argparse
import time

from bench.memory import peak_bytes
from coinsolve import SearchLimitError, fight


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int)
    parser.add_argument("teams", nargs="+", help="each as in 0,2")
    parser.add_argument("--coins", default="4x1,3x5,2x10,1x25")
    parser.add_argument("--timeout", type=float)
    parser.add_argument("--threads", type=int)
    flags = parser.parse_args()
    position = fight.Position.start(flags.players, flags.coins)
    for seats in flags.teams:
        team = tuple(sorted(map(int, seats.split(","))))
        began, began_cpu = time.perf_counter(), time.process_time()
        try:
            outcome = fight.solve(position, team=team, timeout=flags.timeout, threads=flags.threads)
            verdict = f"{'wins' if outcome.winners == team else 'loses'}, {outcome.nodes:,} nodes"
        except SearchLimitError:
            verdict = "not proved"
        print(
            f"{seats} of {flags.players} {verdict}, {time.perf_counter() - began:.0f} s, "
            f"{time.process_time() - began_cpu:.0f} CPU s, peak {peak_bytes() >> 20} MiB",
            flush=True,
        )


if __name__ == "__main__":
    main()
