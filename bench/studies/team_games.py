"""Proves who wins the usual FIGHT game, team by team, and prints what each proof cost."""

import argparse
import time

from bench.tracking.memory import peak_bytes
from coinsolve import SearchLimitError, _core
from coinsolve._call import Call, holding
from coinsolve._machine import parse_size
from coinsolve.fight import Position
from coinsolve.fight._position import as_team, pack
from coinsolve.fight._solve import mask_of

# As the engine numbers them.
ORDERS = ["hoard", "small", "starve-small", "starve-large", "thrift"]


def prove(position: Position, seats: str, flags: argparse.Namespace) -> str:
    team = mask_of(as_team(map(int, seats.split(",")), position))
    tactics = _core.testing.fight.Tactics()  # type: ignore[attr-defined]
    if flags.order:
        tactics.only_order = ORDERS.index(flags.order)
    call = Call(flags.timeout, flags.memory, flags.threads, progress=lambda _: None)
    # A question of its own, so that a second proof takes nothing over from the first.
    task = f"team {team} in order {flags.order}"
    checkpoint = flags.checkpoint and f"{flags.checkpoint}-{flags.players}-{team}"
    packed = pack(position)
    try:
        with holding(checkpoint) as file:
            (winners, *_), _ = _core.testing.fight.solve(  # type: ignore[attr-defined]
                packed, team, False, tactics, file, task, call.limits()
            )
        verdict = "wins" if winners == team else "loses"
    except SearchLimitError:
        verdict = "not proved"
    return f"{verdict}, {call.nodes:,} nodes"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int)
    parser.add_argument("teams", nargs="+", help="each as in 0,2")
    parser.add_argument("--coins", default="4x1,3x5,2x10,1x25")
    parser.add_argument("--order", choices=ORDERS, help="keep to one move order")
    parser.add_argument("--checkpoint", metavar="PREFIX", help="of a file for each team")
    parser.add_argument("--timeout", type=float)
    parser.add_argument("--memory", type=lambda text: parse_size(text, "--memory"))
    parser.add_argument("--threads", type=int)
    flags = parser.parse_args(arguments)
    position = Position.start(flags.players, flags.coins)
    for seats in flags.teams:
        began, began_cpu = time.perf_counter(), time.process_time()
        verdict = prove(position, seats, flags)
        print(
            f"{seats} of {flags.players} {verdict}, {time.perf_counter() - began:.0f} s, "
            f"{time.process_time() - began_cpu:.0f} CPU s, peak {peak_bytes() >> 20} MiB",
            flush=True,
        )


if __name__ == "__main__":
    main()
