"""The command that deals boards."""

from argparse import Namespace

from coinsolve import change
from coinsolve.change import Board
from coinsolve.cli._commands import Topic, default_of, search_flags
from coinsolve.cli._output import Status, print_json, search_limits
from coinsolve.cli.change._flags import read_target

_SETUP = {"coins": str, "rows": int, "cols": int}


def add_commands(topic: Topic) -> None:
    summary = "print random shuffles, a board a line"
    parser = topic.add("deal", deal, summary, "7 --length 12 --seed 1", search_flags)
    parser.add_argument("count", type=int, metavar="N", help="how many")
    for name, kind in _SETUP.items():
        usual = default_of(change.deal, name)
        parser.add_argument(f"--{name}", type=kind, help=f"default: the target's, or {usual}")
    parser.add_argument(
        "--target",
        metavar="BOARD",
        help="only shuffles that can reach this board, sorted or gap-first",
    )
    parser.add_argument(
        "--length", type=int, metavar="L", help="only shuffles whose shortest solution is this long"
    )
    parser.add_argument(
        "--walk", type=int, metavar="N", help="make each board by N random moves from the target"
    )
    parser.add_argument("--any-gap", action="store_true", help="put the gap anywhere, not last")
    parser.add_argument("--distinct", action="store_true", help="print no board twice")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same deal")


def deal(flags: Namespace) -> Status:
    setup = {name: getattr(flags, name) for name in _SETUP if getattr(flags, name) is not None}
    order = {"target": read_target(flags), "length": flags.length, "seed": flags.seed}
    order |= {"walk": flags.walk, "any_gap": flags.any_gap, "distinct": flags.distinct}
    with search_limits(flags) as limits:
        boards = change.deal(flags.count, **setup, **order, **limits)
    for cells in boards:
        board = Board(cells.tolist())
        if flags.json:
            print_json({"board": board})
        else:
            print(board)
    return Status.DONE
