"""The `coinsolve` command. Its interface is the command line; nothing here is for import.

Every command's module loads at the start, so each imports what is slow only where it is used.
"""

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Sequence

from coinsolve import InputError, SearchLimitError, __version__
from coinsolve.cli import _cache, change, fight
from coinsolve.cli._commands import Parser
from coinsolve.cli._output import Status


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="replace")
    try:
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _fail(error, str(error), Status.BAD_INPUT)
    except SearchLimitError as error:
        bound = error.lower_bound
        proved = f"; no solution has fewer than {bound} moves" if bound else ""
        return _fail(error, f"{error}{proved}", Status.LIMIT)
    except MemoryError as error:
        return _fail(error, "the system has no more memory to give", Status.LIMIT)
    except KeyboardInterrupt as error:
        return _fail(error, "interrupted", Status.INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        return Status.PIPE_CLOSED
    except OSError as error:
        if error.filename is None:
            _discard_output()
        place = f"{error.filename}: " if error.filename else ""
        return _fail(error, f"{place}{error.strerror or error}", Status.BAD_INPUT)


def _run(arguments: Sequence[str] | None) -> int:
    summary = "Solve the coin games Change Change and FIGHT! exactly."
    parser = Parser("coinsolve", summary, "coinsolve change census")
    parser.add_argument("--version", action="version", version=f"coinsolve {__version__}")
    topics = parser.add_subparsers(required=True, metavar="TOPIC")
    for module in (change, fight, _cache):
        module.add_topic(topics)
    flags = parser.parse_args(arguments)
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *_, **__: _tell(str(message))
        return int(flags.handler(flags))


def _tell(message: str) -> None:
    print("coinsolve:", *message.splitlines(), file=sys.stderr)


def _fail(error: BaseException, message: str, status: Status) -> int:
    _tell("; ".join([message, *getattr(error, "__notes__", ())]))
    return status


def _discard_output() -> None:
    """Otherwise Python flushes again as it exits, and complains."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
