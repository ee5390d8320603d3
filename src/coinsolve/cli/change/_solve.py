"""The command that solves one board."""

from argparse import Namespace

from coinsolve import InputError, UnsolvableError, change
from coinsolve._saving import replacing
from coinsolve.change import Approximation, Board, Solution
from coinsolve.cli._commands import Topic, checkpoint_flag, default_of, search_flags
from coinsolve.cli._output import (
    Status,
    count_of,
    fields_of,
    print_grids,
    print_json,
    say,
    search_limits,
)
from coinsolve.cli.change._flags import (
    SAMPLE,
    board_argument,
    goal_flags,
    notation_flag,
    read_boards,
)

_APPROXIMATE_SECONDS = default_of(change.approximate, "timeout")


def add_commands(topic: Topic) -> None:
    flags = (board_argument, goal_flags, notation_flag, checkpoint_flag, search_flags)
    parser = topic.add("solve", solve, "find a shortest solution", f"{SAMPLE} --steps", *flags)
    parser.add_argument(
        "--method", choices=("auto", "ida", "table"), default="auto", help="default: the cheaper"
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--approximate",
        action="store_true",
        help=f"give the best solution found within --timeout, or {_APPROXIMATE_SECONDS:g} second",
    )
    either.add_argument("--all", action="store_true", help="list every shortest solution")
    parser.add_argument("--steps", action="store_true", help="show the board after each move")
    parser.add_argument("--svg", metavar="FILE", help="save the solution as an animation")


def solve(flags: Namespace) -> Status:
    if flags.method != "auto" and (flags.approximate or flags.all):
        raise InputError("--approximate and --all choose their own method; leave out --method")
    if flags.checkpoint is not None and (flags.approximate or flags.all):
        raise InputError("--checkpoint saves only the search for one shortest solution")
    board, target = read_boards(flags)
    try:
        result, every = _search(flags, board, target)
    except UnsolvableError as error:
        return report_unsolvable(flags, error)

    moves = result.moves
    steps = board.steps(moves, notation=flags.notation)
    if flags.json:
        extras = {"steps": steps} if flags.steps else {}
        listed = {"solutions": every} if flags.all else {}
        print_json({**fields_of(result), **extras, **listed})
    else:
        panels = [(f"move {n}: {moves[n - 1]}", step.board) for n, step in enumerate(steps, 1)]
        print_grids([("start", board), *(panels if flags.steps else [("goal", result.final)])])
        say(_describe(result, moves, every))
    if flags.svg:
        with replacing(flags.svg) as file:
            file.write(result.to_svg().encode())
    return Status.DONE


def report_unsolvable(flags: Namespace, error: UnsolvableError) -> Status:
    if flags.json:
        print_json({"length": None, "reason": str(error)})
    else:
        say(f"Unsolvable: {error}.")
    return Status.NOT_SOLVED


def _search(
    flags: Namespace, board: Board, target: Board | str | None
) -> tuple[Solution | Approximation, list[str]]:
    """The result, and with --all every shortest solution."""
    with search_limits(flags) as limits:
        limits["notation"] = flags.notation
        if flags.approximate:
            if flags.timeout is None:
                limits["timeout"] = _APPROXIMATE_SECONDS
            return change.approximate(board, target=target, **limits), []
        first = change.solve(
            board, target=target, method=flags.method, checkpoint=flags.checkpoint, **limits
        )
        if not flags.all:
            return first, []
        if flags.timeout is not None:
            limits["timeout"] = max(0, flags.timeout - first.seconds)
        return first, list(change.solutions(board, target=target, **limits))


def _describe(result: Solution | Approximation, moves: str, every: list[str]) -> str:
    length = count_of(result.length, "move")
    if isinstance(result, Approximation) and not result.optimal:
        return (
            f"The best solution found has {length}: {moves}\n"
            f"There may be a shorter one, but none has fewer than {result.lower_bound}."
        )
    if len(every) > 1:
        return "\n".join([f"The {len(every):,} shortest solutions have {length}:", *every])
    article = "The only" if every else "The"
    return f"{article} shortest solution has {length}{f': {moves}' if moves else '.'}"
