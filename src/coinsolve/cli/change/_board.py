"""The smaller commands on one board."""

from argparse import Namespace

from coinsolve import IllegalMoveError, SearchLimitError, UnsolvableError, change
from coinsolve.cli._commands import Topic, search_flags
from coinsolve.cli._output import (
    Status,
    count_of,
    describe_size,
    print_grids,
    print_json,
    print_table,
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
from coinsolve.cli.change._solve import report_unsolvable


def add_commands(topic: Topic) -> None:
    on_board = (board_argument, goal_flags, search_flags)
    example = '"1 5 10 / 25 25 10 / 1 5 X" F'
    parser = topic.add("verify", verify, "check a solution", example, *on_board, notation_flag)
    parser.add_argument("moves", metavar="MOVES", help="letters, as in KJF")

    topic.add("analyze", analyze, "rank every first move", SAMPLE, *on_board)

    summary = "build and store the strongest tables that fit the memory"
    topic.add("prepare", prepare, summary, SAMPLE, *on_board)


def verify(flags: Namespace) -> Status:
    board, target = read_boards(flags)
    try:
        moves = board.steps(flags.moves, notation=flags.notation)
    except IllegalMoveError as error:
        if flags.json:
            print_json({"solved": False, "index": error.index, "reason": str(error)})
        raise
    final = moves[-1].board if moves else board
    solved = final.is_solved(target)
    status = Status.DONE if solved else Status.NOT_SOLVED
    shortest = None
    try:
        with search_limits(flags) as limits:
            shortest = change.solve(board, target=target, **limits).length
        remark = f"The shortest solution has {count_of(shortest, 'move')}."
    except UnsolvableError as error:
        remark = f"No moves can: {error}."
    except SearchLimitError as error:
        remark = f"The shortest solution is not known: {error}."
        status = Status.LIMIT if solved else status

    if flags.json:
        print_json({"solved": solved, "length": len(moves), "final": final, "shortest": shortest})
    else:
        print_grids([("start", board), ("end", final)])
        say(f"{'Solved' if solved else 'Not solved'} in {count_of(len(moves), 'move')}. {remark}")
    return status


def analyze(flags: Namespace) -> Status:
    board, target = read_boards(flags)
    try:
        with search_limits(flags) as limits:
            lengths = change.analyze(board, target=target, **limits)
    except UnsolvableError as error:
        return report_unsolvable(flags, error)

    if flags.json:
        print_json(lengths)
        return Status.DONE
    print_grids([("start", board)])
    rows = []
    for letter, length in lengths.items():
        (step,) = board.steps(letter)
        rows.append((letter, f"{step.coin} {step.direction}", str(length)))
    print_table(("move", "coin", ">shortest solution with it"), rows)
    return Status.DONE


def prepare(flags: Namespace) -> Status:
    board, target = read_boards(flags)
    with search_limits(flags) as limits:
        tables = change.prepare(board, target=target, **limits)
    if flags.json:
        print_json({"tables": tables})
        return Status.DONE
    for table in tables:
        refused = "not stored, as the cache is off, too small or read-only"
        state = "stored" if table["stored"] else refused
        print(f"{table['name']}: {describe_size(table['bytes'])}, {state}")
    if not tables:
        say("No table would help these boards within this memory.")
    return Status.DONE
