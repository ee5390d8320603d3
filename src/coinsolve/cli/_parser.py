"""The commands, their flags and their help."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from coinsolve import InputError, __version__
from coinsolve._machine import parse_size
from coinsolve.change import _shuffles
from coinsolve.change._solve import METHODS
from coinsolve.fight import _position

LAYOUTS = ("lines", "cells", "column", "grids")

_SAMPLE = '"25 10 1 10 / 1 5 5 10 / 1 10 1 X"'
_Parser = argparse.ArgumentParser


class _OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def make_parser() -> _Parser:
    summary = "Solve the coin games Change Change and FIGHT! exactly."
    parser = _OneLineParser("coinsolve", **_help(summary, "coinsolve change census"))
    parser.add_argument("--version", action="version", version=f"coinsolve {__version__}")
    topics = parser.add_subparsers(required=True, metavar="TOPIC")
    _add_change(_topic(topics, "change", "slide coins until the board mirrors", f"solve {_SAMPLE}"))
    _add_fight(_topic(topics, "fight", "be the last player with coins", "solve"))
    command = _topic(topics, "cache", "manage the tables stored on disk", "info")
    command("info", "_cache.info", "list the stored tables", "", _json)
    command("clear", "_cache.clear", "delete the stored tables, and no other file", "", _json)
    return parser


def _help(summary: str, example: str) -> dict[str, Any]:
    return {
        "description": summary,
        "epilog": f"example:\n  {example.strip()}",
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }


def _topic(topics: Any, topic: str, summary: str, example: str) -> Callable[..., _Parser]:
    page = topics.add_parser(topic, help=summary, **_help(summary, f"coinsolve {topic} {example}"))
    commands = page.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, handler: str, summary: str, flags: str, *groups: Callable[[_Parser], None]
    ) -> _Parser:
        example = flags if "|" in flags else f"coinsolve {topic} {name} {flags}"
        parser: _Parser = commands.add_parser(name, help=summary, **_help(summary, example))
        parser.set_defaults(handler=handler)
        for add_group in groups:
            add_group(parser)
        return parser

    return command


def _add_change(command: Callable[..., _Parser]) -> None:
    on_board = (_board, _goal, _search)
    solve = command(
        "solve", "change._board.solve", "find a shortest solution", f"{_SAMPLE} --steps", *on_board
    )
    solve.add_argument("--method", choices=METHODS, default="auto", help="default: the cheaper")
    solve.add_argument("--steps", action="store_true", help="show the board after each move")
    solve.add_argument("--svg", metavar="FILE", help="save the solution as an animation")

    example = '"1 5 10 / 25 25 10 / 1 5 X" F'
    verify = command("verify", "change._board.verify", "check a solution", example, *on_board)
    verify.add_argument("moves", metavar="MOVES", help="letters, as in KJF")

    example = f"echo {_SAMPLE} | coinsolve change batch -"
    batch = command(
        "batch", "change._batch.batch", "solve a file of boards", example, _goal, _search
    )
    batch.add_argument("file", metavar="FILE", help="the boards, or - for standard input")
    batch.add_argument(
        "--layout",
        choices=LAYOUTS,
        help="a board a line, a cell a column, a column named board, or grids parted by blank "
        "lines (default: tell from the file)",
    )
    batch.add_argument("--output", metavar="FILE", help="write the results here")

    summary = "build and store the strongest tables that fit the memory"
    command("prepare", "change._board.prepare", summary, _SAMPLE, *on_board)

    example = "--coins 4x1,2x5,2x10 --rows 3 --cols 3"
    census = command("census", "change._census.census", "solve every shuffle", example, _search)
    census.add_argument("--coins", default=_shuffles.USUAL_COINS, help="default: %(default)s")
    census.add_argument("--rows", type=int, default=3, help="default: %(default)s")
    census.add_argument("--cols", type=int, default=4, help="default: %(default)s")
    census.add_argument("--output", metavar="FILE", help="write each shuffle's solution as CSV")
    census.add_argument("--plot", metavar="FILE", help="draw the lengths and the match totals")

    command("play", "change._play.play", "play a match of seven games", "--seed 1", _seed)


def _add_fight(command: Callable[..., _Parser]) -> None:
    on_position = (_new_game, _any_position, _search)
    for name, summary, example in (
        ("solve", "find who wins, and how", "--players 3 --team 0,2"),
        ("analyze", "rank every legal move", "--hand 1,1,10 --hand 1,5 --table 1,1,5"),
    ):
        parser = command(name, f"fight._position.{name}", summary, example, *on_position)
        parser.add_argument("--team", metavar="SEATS", help="seats that play together, as in 0,2")
        parser.add_argument("--winner-only", action="store_true", help="leave out the plies")
    summary = "find the winner of every split into two teams"
    command(
        "coalitions",
        "fight._position.coalitions",
        summary,
        "--players 4 --coins 2x1,1x5",
        *on_position,
    )

    summary = "play against the engine or other people"
    play = command("play", "fight._play.play", summary, "--players 3 --seed 1", _new_game, _seed)
    play.add_argument(
        "--seat",
        action="append",
        help="a seat that a person plays; repeat it for more people, or say none (default: 0)",
    )


def _board(parser: _Parser) -> None:
    parser.add_argument("board", metavar="BOARD", help="rows parted by /, with X for the gap")


def _goal(parser: _Parser) -> None:
    parser.add_argument("--target", metavar="BOARD", help="reach this board instead of a mirror")
    parser.add_argument("--rows", type=int, help="the rows of a board given as one flat row")
    parser.add_argument("--cols", type=int, help="its columns")


def _new_game(parser: _Parser) -> None:
    parser.add_argument("--players", type=int, metavar="N", help="2 to 6 (default: 2)")
    parser.add_argument("--coins", help=f"each player's coins (default: {_position.USUAL_COINS})")
    parser.add_argument("--rule", choices=_position.RULES, default="standard", help="for change")


def _any_position(parser: _Parser) -> None:
    parser.add_argument(
        "--hand", action="append", metavar="COINS", help="one seat's coins; give it for each seat"
    )
    parser.add_argument("--table", default="", metavar="COINS", help="the coins on the table")
    parser.add_argument("--turn", type=int, default=0, metavar="SEAT", help="default: 0")


def _seed(parser: _Parser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same random start")


def _json(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _search(parser: _Parser) -> None:
    _json(parser)
    limits = parser.add_argument_group("limits")
    limits.add_argument("--timeout", type=float, metavar="SECONDS", help="give up after this long")
    limits.add_argument("--memory", type=_size, metavar="SIZE", help="for tables, as in 512M")
    limits.add_argument("--threads", type=int, metavar="N", help="default: all cores")


def _size(text: str) -> int:
    try:
        return parse_size(text, "it")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
