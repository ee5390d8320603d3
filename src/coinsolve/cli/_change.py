"""The commands of Change Change."""

import os
import sys
from argparse import Namespace
from typing import IO, Any, TextIO

from coinsolve import IllegalMoveError, InputError, SearchLimitError, UnsolvableError, change
from coinsolve._checks import warn, whole_number
from coinsolve._saving import replacing
from coinsolve.change import Approximation, Board, Census, Solution
from coinsolve.change._board import Target, as_target
from coinsolve.change._deal import USUAL_COINS, USUAL_COLS, USUAL_ROWS, as_texts
from coinsolve.change._notation import LAYOUTS, NOTATIONS
from coinsolve.change._results import MATCH_BUDGET, MATCH_GAMES, MAX_GAMES
from coinsolve.change._solve import METHODS
from coinsolve.cli._commands import (
    Parser,
    Topic,
    checkpoint_flag,
    flag,
    search,
    search_flags,
    seed_flag,
)
from coinsolve.cli._output import (
    Status,
    count_of,
    describe_size,
    fields_of,
    print_grids,
    print_json,
    print_table,
    say,
)

SAMPLE = '"25 10 1 10 / 1 5 5 10 / 1 10 1 X"'
_BAR_WIDTH = 40


def add_topic(topics: Any) -> Topic:
    topic = Topic(topics, "change", "slide coins until the board mirrors", f"solve {SAMPLE}")
    for add in (_add_solve, _add_board_commands, _add_batch, _add_deal, _add_census):
        add(topic)
    return topic


def _board_argument(parser: Parser) -> None:
    parser.add_argument("board", metavar="BOARD", help="rows parted by /, with X for the gap")


def setup_flags(parser: Parser) -> None:
    flag(parser, "--coins COINS", "as in 1-15 (default: %(default)s)", default=USUAL_COINS)
    flag(parser, "--rows ROWS", "default: %(default)s", type=int, default=USUAL_ROWS)
    flag(parser, "--cols COLS", "default: %(default)s", type=int, default=USUAL_COLS)


def _goal_flags(parser: Parser) -> None:
    flag(
        parser,
        "--target BOARD",
        "reach this board instead of a mirror; sorted and gap-first are the coins in rising "
        "order, with the gap last or first",
    )
    flag(parser, "--rows ROWS", "the rows of a board given as one flat row", type=int)
    flag(parser, "--cols COLS", "its columns", type=int)
    flag(parser, "--gap VALUE", "the value that stands for the gap, in boards and targets")


def _notation_flag(parser: Parser) -> None:
    flag(
        parser,
        "--notation",
        "a move is the letter of the cell that a coin leaves (the default, up to 26 cells), "
        "or the way that the coin or the gap goes: U, D, L or R",
        choices=NOTATIONS,
        default="cell",
    )


def _read_boards(flags: Namespace) -> tuple[Board, Target]:
    target = as_target(flags.target, flags.rows, flags.cols, flags.gap)
    try:
        board = Board.parse(
            flags.board, rows=flags.rows, cols=flags.cols, target=target, gap=flags.gap
        )
        return board, target
    except InputError:
        if os.path.isfile(flags.board):
            raise InputError(f"{flags.board} is a file; solve it with change batch") from None
        raise


def _file_or_stream(name: str, stream: TextIO) -> str | IO[Any]:
    """`-` is the stream, as bytes if it has them, so that the locale has no say."""
    return getattr(stream, "buffer", stream) if name == "-" else name


def _reading_flags(parser: Parser) -> None:
    reading = parser.add_argument_group("reading")
    flag(
        reading,
        "--layout",
        "a board a line, a cell a column, a column of boards, grids, each board followed "
        "by its target, or JSON (default: tell from the file)",
        choices=LAYOUTS,
    )
    flag(reading, "--column NAME", "the column or JSON key of the boards (default: board)")
    flag(
        reading,
        "--cells FIRST-LAST",
        "the columns that hold the cells, by number from 1 or by name",
    )
    flag(
        reading,
        "--target-column NAME",
        "the column or JSON key of each row's target, or FIRST-LAST for its cells "
        "(default: target or goal)",
    )
    flag(reading, "--encoding NAME", "default: tell from the file")


def _add_solve(topic: Topic) -> None:
    flags = (_board_argument, _goal_flags, _notation_flag, checkpoint_flag, search_flags)
    parser = topic.add("solve", solve, "find a shortest solution", f"{SAMPLE} --steps", *flags)
    flag(parser, "--method", "default: the cheaper", choices=METHODS, default="auto")
    either = parser.add_mutually_exclusive_group()
    flag(either, "--approximate", "give the best solution found within --timeout, or 1 second")
    flag(either, "--all", "list every shortest solution")
    flag(parser, "--steps", "show the board after each move")
    flag(parser, "--svg FILE", "save the solution as an animation")


def solve(flags: Namespace) -> Status:
    if flags.method != "auto" and (flags.approximate or flags.all):
        raise InputError("--approximate and --all choose their own method; leave out --method")
    if flags.checkpoint is not None and (flags.approximate or flags.all):
        raise InputError("--checkpoint saves only the search for one shortest solution")
    board, target = _read_boards(flags)
    solver: Any = change.approximate if flags.approximate else change.solve
    result: Solution | Approximation = search(solver, flags, board=board, target=target)
    every = [*search(change.solutions, flags, board=board, target=target)] if flags.all else []
    steps = board.steps(result.moves, notation=flags.notation)
    if flags.json:
        extras = {"steps": steps} if flags.steps else {}
        listed = {"solutions": every} if flags.all else {}
        print_json({**fields_of(result), **extras, **listed})
    else:
        titles = [f"move {number}: {move}" for number, move in enumerate(result.moves, 1)]
        panels = [(title, step.board) for title, step in zip(titles, steps, strict=True)]
        print_grids([("start", board), *(panels if flags.steps else [("goal", result.final)])])
        say(_describe(result, every))
    if flags.svg:
        with replacing(flags.svg) as file:
            file.write(result.to_svg().encode())
    return Status.DONE


def _describe(result: Solution | Approximation, every: list[str]) -> str:
    moves, length = result.moves, count_of(result.length, "move")
    if isinstance(result, Approximation) and not result.optimal:
        return (
            f"The best solution found has {length}: {moves}\n"
            f"There may be a shorter one, but none has fewer than {result.lower_bound}."
        )
    if len(every) > 1:
        return "\n".join([f"The {len(every):,} shortest solutions have {length}:", *every])
    article = "The only" if every else "The"
    return f"{article} shortest solution has {length}{f': {moves}' if moves else '.'}"


def _add_board_commands(topic: Topic) -> None:
    on_board = (_board_argument, _goal_flags, search_flags)
    example = '"1 5 10 / 25 25 10 / 1 5 X" F'
    parser = topic.add("verify", verify, "check a solution", example, *on_board, _notation_flag)
    parser.add_argument("moves", metavar="MOVES", help="letters, as in KJF")

    topic.add("analyze", analyze, "rank every first move", SAMPLE, *on_board)

    summary = "build and store the strongest tables that fit the memory"
    topic.add("prepare", prepare, summary, SAMPLE, *on_board)


def verify(flags: Namespace) -> Status:
    board, target = _read_boards(flags)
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
        shortest = search(change.solve, flags, board=board, target=target).length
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
    board, target = _read_boards(flags)
    lengths = search(change.analyze, flags, board=board, target=target)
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
    board, target = _read_boards(flags)
    tables = search(change.prepare, flags, board=board, target=target)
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


def _add_batch(topic: Topic) -> None:
    example = f"echo {SAMPLE} | coinsolve change batch -"
    parser = topic.add("batch", batch, "solve a file of boards", example, _goal_flags, search_flags)
    parser.add_argument("file", metavar="FILE", help="the boards, or - for standard input")
    flag(
        parser,
        "--board-timeout SECONDS",
        "leave a board unfinished after this long, and go on",
        type=float,
    )
    flag(parser, "--keep-going", "mark a bad row invalid, and go on")
    flag(
        parser,
        "--approximate",
        "give each board the best solution found in its time, with a lower bound",
    )
    flag(parser, "--no-moves", "leave the column moves empty", dest="moves", action="store_false")
    flag(parser, "--scheduler ADDRESS", "run on this Dask cluster")
    _notation_flag(parser)
    _reading_flags(parser)

    writing = parser.add_argument_group("writing")
    flag(writing, "--output FILE", "write the results here")
    flag(writing, "--resume", "keep the rows that an earlier run left there")
    flag(writing, "--output-encoding NAME", "utf-8-sig suits Excel (default: utf-8)")


def batch(flags: Namespace) -> Status:
    if flags.scheduler:
        import logging

        # It would log a lost connection with a long traceback, before our own message.
        logging.getLogger("distributed.client").disabled = True
    source = _file_or_stream(flags.file, sys.stdin)
    output = _file_or_stream(flags.output or "-", sys.stdout)
    try:
        tally = search(change.solve_file, flags, source=source, output=output)
    except SearchLimitError as error:  # the rows tell of it, so it gets no JSON of its own
        warn("; ".join([str(error), *getattr(error, "__notes__", ())]))
        return Status.BAD_INPUT if error.partial and error.partial.invalid else Status.LIMIT
    if tally.invalid:
        return Status.BAD_INPUT
    return Status.LIMIT if tally.unfinished else Status.DONE


def _add_deal(topic: Topic) -> None:
    summary = "print random shuffles, a board a line"
    parser = topic.add("deal", deal, summary, "7 --length 12 --seed 1", search_flags, seed_flag)
    parser.add_argument("n", type=int, metavar="N", help="how many")
    setup_flags(parser)
    flag(
        parser,
        "--target BOARD",
        "only shuffles that can reach this board, sorted or gap-first; it supplies the "
        "coins and the shape that are not given",
    )
    flag(parser, "--length L", "only shuffles whose shortest solution is this long", type=int)
    flag(parser, "--walk N", "make each board by N random moves from the target", type=int)
    flag(parser, "--any-gap", "put the gap anywhere, not last")
    flag(parser, "--distinct", "print no board twice")


def deal(flags: Namespace) -> Status:
    for board in as_texts(search(change.deal, flags)):
        if flags.json:
            print_json({"board": board})
        else:
            print(board)
    return Status.DONE


def _add_census(topic: Topic) -> None:
    example = "--coins 4x1,2x5,2x10 --rows 3 --cols 3"
    parser = topic.add("census", census, "solve every shuffle", example, search_flags)
    setup_flags(parser)
    flag(parser, "--games N", "the games in a match (default: %(default)s)", type=int)
    flag(parser, "--budget N", "the most moves that win a match (default: %(default)s)", type=int)
    parser.set_defaults(games=MATCH_GAMES, budget=MATCH_BUDGET)
    flag(parser, "--output FILE", "write each shuffle's solution as CSV")
    flag(parser, "--plot FILE", "draw the lengths and the match totals")


def census(flags: Namespace) -> Status:
    games = whole_number(flags.games, "--games", 1, MAX_GAMES)  # refused before the search
    budget = whole_number(flags.budget, "--budget", 0)
    if flags.plot:
        from coinsolve.cli import _plot

        _plot.check_can_save(flags.plot)
    output = _file_or_stream(flags.output, sys.stdout) if flags.output else None
    result = search(change.census, flags, output=output)
    chance = float(result.win_probability(games, budget))
    if flags.json:
        print_json({**fields_of(result), "win_probability": chance})
    else:
        _describe_census(result, games, budget, chance)
    if flags.plot and result.mean is None:
        raise InputError(f"no shuffle can be solved, so there is nothing to draw in {flags.plot}")
    if flags.plot:
        _plot.save(result, games, budget, flags.plot)
    return Status.DONE


def _describe_census(result: Census, games: int, budget: int, chance: float) -> None:
    say(f"Change Change: {count_of(result.shuffles, 'shuffle')}, {result.unsolvable:,} unsolvable.")
    if result.mean is None:
        return
    tallest = max(result.histogram.values())
    # No rich table, as loading rich would take longer than the census.
    width = max(len("shuffles"), len(f"{tallest:,}"))
    print(f"\nmoves  {'shuffles':>{width}}  {'':{_BAR_WIDTH}}")
    for length, count in result.histogram.items():
        print(f"{length:5}  {count:{width},}  {_bar(count / tallest):{_BAR_WIDTH}}")
    say(f"\nThe shortest solution has {result.mean:.2f} moves on average.")
    say(f"The hardest shuffles take {max(result.histogram)}, such as {result.hardest[0]}")
    say(
        f"Perfect play wins a match ({count_of(games, 'game')} in {count_of(budget, 'move')}) "
        f"with probability {chance:.6g}."
    )


def _bar(share: float) -> str:
    block = "\N{FULL BLOCK}" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * round(share * _BAR_WIDTH) or "."
