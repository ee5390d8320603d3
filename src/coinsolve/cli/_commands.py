"""How a command is declared and run, and the flags that both games share."""

import argparse
import contextlib
import inspect
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, TypeVar, cast

from coinsolve import InputError, UnsolvableError
from coinsolve._call import holding
from coinsolve._machine import parse_size
from coinsolve._progress import Bar
from coinsolve.cli._output import Status, print_json, say

Handler = Callable[[argparse.Namespace], Status]
_Result = TypeVar("_Result")

_SECONDS_BEFORE_PROGRESS = 1


class Parser(argparse.ArgumentParser):
    """Its help ends in an example, and its errors take one line."""

    def __init__(self, prog: str, summary: str, example: str, **keywords: Any) -> None:
        super().__init__(
            prog,
            description=summary,
            epilog=f"example:\n  {example.strip()}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            **keywords,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


class Topic:
    """The commands under one word, such as `fight`. An example is what follows the name."""

    def __init__(self, topics: Any, name: str, summary: str, example: str) -> None:
        self._prefix = f"coinsolve {name}"
        example = f"{self._prefix} {example}"
        page = topics.add_parser(name, help=summary, summary=summary, example=example)
        self._commands = page.add_subparsers(required=True, metavar="COMMAND")

    def add(
        self,
        name: str,
        handler: Handler,
        summary: str,
        example: str,
        *flag_groups: Callable[[Parser], None],
    ) -> Parser:
        """An example with a pipe in it is a whole command line."""
        if "|" not in example:
            example = f"{self._prefix} {name} {example}"
        parser: Parser = self._commands.add_parser(
            name, help=summary, summary=summary, example=example
        )
        parser.set_defaults(handler=handler)
        for add_flags in flag_groups:
            add_flags(parser)
        return parser


def run_command(flags: argparse.Namespace) -> Status:
    """A checkpoint outlasts its search until the answer is safely printed."""
    with holding(getattr(flags, "checkpoint", None)) as flags.checkpoint:
        try:
            status: Status = flags.handler(flags)
        except UnsolvableError as error:
            status = Status.NOT_SOLVED
            if flags.json:
                print_json({"length": None, "reason": str(error)})
            else:
                say(f"Unsolvable: {error}.")
        sys.stdout.flush()
    return status


def search(function: Callable[..., _Result], flags: argparse.Namespace, **own: Any) -> _Result:
    """Calls the function with each flag that has a parameter's name, unless `own` has it too.

    On a terminal, a long search shows its progress. All searches of a command share its timeout.
    """
    parameters = inspect.signature(function).parameters
    given = {name: getattr(flags, name, None) for name in parameters} | own
    keywords = {name: value for name, value in given.items() if value is not None}
    began = time.perf_counter()
    with contextlib.closing(Bar(_SECONDS_BEFORE_PROGRESS)) as bar:
        result = function(**keywords, progress=bar if sys.stderr.isatty() else None)
        if isinstance(result, Iterator):  # which searches only as it is read
            result = cast(_Result, iter([*result]))
    if flags.timeout is not None:
        flags.timeout = max(0, flags.timeout - (time.perf_counter() - began))
    return result


def flag(group: Any, spelling: str, meaning: str, **more: Any) -> None:
    """`--seed N` takes a value, as a flag with `choices` does, and `--json` is a switch."""
    name, _, value = spelling.partition(" ")
    kind = {"metavar": value} if value else {} if "choices" in more else {"action": "store_true"}
    group.add_argument(name, help=meaning, **kind | more)


def seed_flag(parser: Parser) -> None:
    flag(parser, "--seed N", "repeat the same random draws", type=int)


def json_flag(parser: Parser) -> None:
    flag(parser, "--json", "print the result as JSON")


def checkpoint_flag(parser: Parser) -> None:
    flag(
        parser,
        "--checkpoint FILE",
        "save the search there as it goes, and go on from the file if it exists",
    )


def search_flags(parser: Parser) -> None:
    json_flag(parser)
    limits = parser.add_argument_group("limits")
    flag(limits, "--timeout SECONDS", "give up after this long", type=float)
    flag(limits, "--memory SIZE", "for tables, as in 512M", type=_size)
    flag(limits, "--threads N", "default: all cores", type=int)


def _size(text: str) -> int:
    try:
        return parse_size(text, "it")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
