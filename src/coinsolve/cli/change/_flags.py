"""The flags and defaults that several commands share."""

from coinsolve.change import Census
from coinsolve.cli._commands import Parser, default_of

SAMPLE = '"25 10 1 10 / 1 5 5 10 / 1 10 1 X"'
MATCH_GAMES = default_of(Census.win_probability, "games")
MATCH_BUDGET = default_of(Census.win_probability, "budget")


def board_argument(parser: Parser) -> None:
    parser.add_argument("board", metavar="BOARD", help="rows parted by /, with X for the gap")


def goal_flags(parser: Parser) -> None:
    parser.add_argument("--target", metavar="BOARD", help="reach this board instead of a mirror")
    parser.add_argument("--rows", type=int, help="the rows of a board given as one flat row")
    parser.add_argument("--cols", type=int, help="its columns")
