"""The commands on one board."""

import os
from argparse import Namespace

from coinsolve import InputError, SearchLimitError, UnsolvableError, change
from coinsolve.change import Board
from coinsolve.cli._commands import Topic, search_flags
from coinsolve.cli._output import Status, count_of, describe_size, print_json, search_limits
from coinsolve.cli.change._flags import SAMPLE, board_argument, goal_flags, read_target
from coinsolve.cli.change._grids import print_grids


def add_commands(topic: Topic) -> None:
    on_board = (board_argument, goal_flags, search_flags)
    parser = topic.add("solve", solve, "find a shortest solution", f"{SAMPLE} --steps", *on_board)
    parser.add_argument(
        "--method", choices=("auto", "ida", "table"), default="auto", help="default: the cheaper"
    )
    parser.add_argument("--steps", action="store_true", help="show the board after each move")
    parser.add_argument("--svg", metavar="FILE", help="save the solution as an animation")

    example = '"1 5 10 / 25 25 10 / 1 5 X" F'
    parser = topic.add("verify", verify, "check a solution", example, *on_board)
    parser.add_argument("moves", metavar="MOVES", help="letters, as in KJF")

    summary = "build and store the strongest tables that fit the memory"
    topic.add("prepare", prepare, summary, SAMPLE, *on_board)


def solve(flags: Namespace) -> Status:
    board, target = _read_boards(flags)
    try:
        with search_limits(flags) as limits:
            solution = change.solve(board, target=target, method=flags.method, **limits)
    except UnsolvableError as error:
        if flags.json:
            print_json({"length": None, "reason": str(error)})
        else:
            print(f"Unsolvable: {error}.")
        return Status.NOT_SOLVED

    if flags.json:
        print_json(solution)
    else:
        print_grids(
            _steps(board, solution.moves)
            if flags.steps
            else [("start", board), ("goal", solution.final)]
        )
        moves = f": {solution.moves}" if solution.moves else "."
        print(f"The shortest solution has {count_of(solution.length, 'move')}{moves}")
    if flags.svg:
        with open(flags.svg, "w", encoding="utf-8") as file:
            file.write(solution._repr_svg_())
    return Status.DONE


def verify(flags: Namespace) -> Status:
    board, target = _read_boards(flags)
    final = board.play(flags.moves)
    moves = [letter for letter in flags.moves if letter.isalpha()]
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
        print(f"{'Solved' if solved else 'Not solved'} in {count_of(len(moves), 'move')}. {remark}")
    return status


def prepare(flags: Namespace) -> Status:
    board, target = _read_boards(flags)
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
        print("No table would help these boards within this memory.")
    return Status.DONE


def _read_boards(flags: Namespace) -> tuple[Board, Board | str | None]:
    target = read_target(flags)
    try:
        return Board.parse(flags.board, rows=flags.rows, cols=flags.cols, target=target), target
    except InputError:
        if os.path.isfile(flags.board):
            raise InputError(f"{flags.board} is a file; solve it with change batch") from None
        raise


def _steps(board: Board, moves: str) -> list[tuple[str, Board]]:
    panels = [("start", board)]
    for number, letter in enumerate(moves, 1):
        panels.append((f"move {number}: {letter}", panels[-1][1].play(letter)))
    return panels
