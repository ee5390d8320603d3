"""Asks whether a team wins the usual FIGHT game, with either order of moves.

The second order, with another table size, confirms a result by a different proof.
"""

import argparse

from bench.memory import peak_bytes
from coinsolve import SearchLimitError, _core
from coinsolve._engine import Call
from coinsolve._machine import parse_size
from coinsolve.fight import Position
from coinsolve.fight._position import pack
from coinsolve.fight._solve import mask_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int)
    parser.add_argument("teams", nargs="+", help="each as in 0,2")
    parser.add_argument("--second-order", action="store_true")
    parser.add_argument("--memory", default="7.5G")
    parser.add_argument("--timeout", type=float)
    parser.add_argument("--threads", type=int)
    flags = parser.parse_args()
    position = pack(Position.start(flags.players))
    tactics = _core.testing.fight.Tactics()
    tactics.second_order = flags.second_order
    for team in flags.teams:
        mask = mask_of(tuple({int(seat) for seat in team.split(",")}))
        call = Call(flags.timeout, parse_size(flags.memory, "--memory"), flags.threads)
        try:
            winners, _, _, nodes = _core.testing.fight.solve(position, mask, tactics, call.limits())
            verdict = f"{'wins' if winners == mask else 'loses'}, {nodes:,} nodes"
        except SearchLimitError:
            verdict = "not proved"
        print(
            f"{team} {verdict}, {call.seconds():.0f} s, peak {peak_bytes() >> 20} MiB", flush=True
        )


if __name__ == "__main__":
    main()
