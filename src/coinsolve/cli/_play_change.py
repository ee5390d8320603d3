"""A match of Change Change."""

import itertools
import re
from argparse import Namespace

from coinsolve import InputError, SearchLimitError, change
from coinsolve.change import Board
from coinsolve.change._notation import LETTERS, has_letters
from coinsolve.change._results import MATCH_BUDGET, MATCH_GAMES
from coinsolve.cli._change import setup_flags
from coinsolve.cli._commands import Topic, seed_flag
from coinsolve.cli._output import Status, count_of, print_grids, print_table, say
from coinsolve.cli._prompt import Quit, ask, input_or_arrow

_HELP = (
    "Make the rows above the middle mirror those below it. To slide a coin into the gap, type its "
    "letter, or several letters at once. An arrow key, or a word such as up, slides a coin that "
    "way. You can also type hint, undo or quit."
)
_WAYS = ("up", "down", "left", "right")
_MOST_SHUFFLES = 10_000
_SECONDS_TO_SOLVE = 2


def add_command(topic: Topic) -> None:
    topic.add("play", play, "play a match of seven games", "--seed 1", seed_flag, setup_flags)


def play(flags: Namespace) -> Status:
    boards = _deal(flags)
    limit = MATCH_BUDGET if _is_usual(boards[0]) else None
    aim = f"{limit} moves or fewer" if limit else "as few moves as you can"
    say(f"Change Change: solve {MATCH_GAMES} shuffles in {aim}.\n{_HELP}")
    scores: list[tuple[int, int]] = []
    all_proved = True
    try:
        for number, board in enumerate(boards, 1):
            taken = _play_game(board, number, sum(moves for moves, _ in scores), limit)
            moves, proved = _best_moves(board)
            best = min(taken, len(moves))
            say(f"Solved in {count_of(taken, 'move')}; the {_best(proved)} is {best}.")
            scores.append((taken, best))
            all_proved &= proved
    except Quit:
        print(f"You left the match after {count_of(len(scores), 'game')}.")
    if scores:
        _print_scores(scores, all_proved, limit)
    return Status.DONE


def _deal(flags: Namespace) -> list[Board]:
    """The first shuffles that can be solved."""
    shuffles = change.deal(_MOST_SHUFFLES, flags.coins, flags.rows, flags.cols, seed=flags.seed)
    solvable = itertools.filterfalse(change.obstacle, map(Board, shuffles))
    boards = list(itertools.islice(solvable, MATCH_GAMES))
    if len(boards) < MATCH_GAMES:
        reason = next(filter(None, map(change.obstacle, shuffles)))
        raise InputError(f"too few shuffles of these coins can be solved: {reason}")
    return boards


def _is_usual(board: Board) -> bool:
    """The card's limit on moves suits only the card's game."""
    usual = Board(change.deal(1)[0])
    return (board.rows, sorted(board.cells)) == (usual.rows, sorted(usual.cells))


def _best_moves(board: Board) -> tuple[str, bool]:
    """A solution, and whether it is proved shortest. A large board must not stall the game."""
    try:
        return change.solve(board, timeout=_SECONDS_TO_SOLVE).moves, True
    except SearchLimitError:
        found = change.approximate(board)
        return found.moves, found.optimal


def _best(proved: bool) -> str:
    return "best possible" if proved else "best found"


def _play_game(start: Board, number: int, used: int, limit: int | None) -> int:
    moves = ""
    while True:
        board = start.play(moves)
        print()
        title = f"Game {number} of {MATCH_GAMES}: {count_of(len(moves), 'move')}"
        of_limit = f" of {limit}" if limit else ""
        print_grids([(f"{title}, {used + len(moves)}{of_limit} in the match", board)])
        if board.is_mirrored():
            return len(moves)
        moves = _next_moves(board, moves)


def _next_moves(board: Board, moves: str) -> str:
    # On a large board, Q and U are cells, and do not stand for quit and undo.
    cells = tuple(
        LETTERS[: len(board.cells)].lower() if has_letters(board.rows, board.cols) else "u"
    )
    while True:
        line = ask(f"Move ({', '.join(board.legal_moves())}): ", _HELP, cells, input_or_arrow)
        if line == "hint":
            best, proved = _best_moves(board)
            distance = f"{'' if proved else 'at most '}{count_of(len(best), 'move')}"
            say(f"Play {best[0]}. The goal is {distance} away.")
        elif line in ("undo", "u") and line not in cells:
            if moves:
                return moves[:-1]
            print("There is no move to undo in this game.")
        else:
            try:
                return moves + _up_to_goal(board, line)
            except InputError as error:
                say(f"Try again: {error}.")


def _up_to_goal(board: Board, line: str) -> str:
    """The cells that a line moves. A mistyped line plays nothing."""
    letters = ""
    for move in re.findall(rf"\b(?:{'|'.join(_WAYS)})\b|[^\s,;.]", line):
        if move not in _WAYS and move.upper() not in board.legal_moves():
            raise InputError(f"{move.upper()!r} is not the letter of a coin beside the gap")
        try:
            (step,) = board.steps(move, notation="coin" if move in _WAYS else "cell")
        except InputError:
            raise InputError(f"no coin can slide {move}") from None
        letters, board = letters + (step.cell or move[0].upper()), step.board
        if board.is_mirrored():
            break
    return letters


def _print_scores(scores: list[tuple[int, int]], proved: bool, limit: int | None) -> None:
    taken, best = map(sum, zip(*scores, strict=True))
    rows = [(str(game), *map(str, score)) for game, score in enumerate(scores, 1)]
    print()
    headings = (">game", ">your moves", f">{_best(proved)}")
    print_table(headings, [*rows, ("all", str(taken), str(best))])
    if limit and len(scores) == MATCH_GAMES:
        verdict = "win" if taken <= limit else "lose"
        say(f"\nYou {verdict} the match, with {taken} moves against the limit of {limit}.")
