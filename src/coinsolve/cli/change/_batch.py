"""The command that solves a file of boards."""

from argparse import Namespace

from coinsolve.cli._commands import Topic, search_flags
from coinsolve.cli._output import Status
from coinsolve.cli.change._flags import SAMPLE, goal_flags


def add_commands(topic: Topic) -> None:
    example = f"echo {SAMPLE} | coinsolve change batch -"
    parser = topic.add("batch", batch, "solve a file of boards", example, goal_flags, search_flags)
    parser.add_argument("file", metavar="FILE", help="the boards, or - for standard input")
    parser.add_argument(
        "--layout",
        choices=("lines", "cells", "column", "grids"),
        help="a board a line, a cell a column, a column named board, or grids parted by blank "
        "lines (default: tell from the file)",
    )
    parser.add_argument("--output", metavar="FILE", help="write the results here")


def batch(flags: Namespace) -> Status:
    from coinsolve.cli.change import _chunks

    return _chunks.batch(flags)
