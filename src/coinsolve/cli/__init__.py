"""The `coinsolve` command. Its interface is the command line; nothing here is for import.

Every command's module loads at the start, so each imports what is slow only where it is used.
"""

import contextlib
import errno
import gc
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from coinsolve import InputError, SearchLimitError, __version__
from coinsolve.cli import _cache, _change, _fight, _play_change, _play_fight
from coinsolve.cli._commands import Parser, run_command
from coinsolve.cli._output import Status, print_json, say


class _Closed(io.StringIO):
    """Stands for a standard stream that the process was started without."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def _refuse(self, *_: object) -> Any:
        raise OSError(errno.EBADF, "it is closed", self.name)

    read = readline = write = _refuse


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a command as Ctrl-C does."""


@contextlib.contextmanager
def _raising_on_sigterm() -> Iterator[None]:
    """A program that calls `main` keeps a handler of its own."""

    def terminate(*_: object) -> NoReturn:
        raise _Terminated

    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def main(arguments: Sequence[str] | None = None) -> int:
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)  # rows form no cycles, so looking for them only costs time
    if sys.stderr is None:  # or print would send notes to the output
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        sys.stdout = _Closed("standard output")
    if sys.stdin is None:
        sys.stdin = _Closed("standard input")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="replace")
    try:
        try:
            with _raising_on_sigterm():
                return _run(arguments)
        finally:
            gc.set_threshold(*thresholds)
            if arguments is None:  # the process is ours, and need not collect as it exits
                gc.freeze()
            sys.stdout.flush()
    except InputError as error:
        return _fail(error, str(error), Status.BAD_INPUT)
    except SearchLimitError as error:
        bound = error.lower_bound
        proved = f"; no solution has fewer than {bound} moves" if bound else ""
        return _fail(error, f"{error}{proved}", Status.LIMIT)
    except MemoryError as error:
        return _fail(error, "the system has no more memory to give", Status.LIMIT)
    except _Terminated as error:
        return _fail(error, "terminated", Status.TERMINATED)
    except KeyboardInterrupt as error:
        return _fail(error, "interrupted", Status.INTERRUPTED)
    except OSError as error:
        if _is_closed_pipe(error):
            _discard_output()
            return Status.PIPE_CLOSED
        if error.filename is None:
            _discard_output()
        is_full = error.errno in (errno.ENOSPC, errno.EFBIG)
        place = f"{error.filename or 'standard output'}: " if error.filename or is_full else ""
        return _fail(error, f"{place}{error.strerror or error}", Status.BAD_INPUT)


def _run(arguments: Sequence[str] | None) -> int:
    summary = "Solve the coin games Change Change and FIGHT! exactly."
    parser = Parser("coinsolve", summary, "coinsolve change census")
    parser.add_argument("--version", action="version", version=f"coinsolve {__version__}")
    topics = parser.add_subparsers(required=True, metavar="TOPIC")
    _play_change.add_command(_change.add_topic(topics))
    _play_fight.add_command(_fight.add_topic(topics))
    _cache.add_topic(topics)
    flags = parser.parse_args(arguments)
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *_, **__: _tell(str(message))
        try:
            return int(run_command(flags))
        except SearchLimitError as error:
            if getattr(flags, "json", False):
                own_keys = dict.fromkeys(getattr(flags, "keys_at_a_limit", ()))
                known = {**own_keys, "length": None, "lower_bound": error.lower_bound}
                print_json({**known, "reason": str(error), "limit": error.limit})
            raise


def _tell(message: str) -> None:
    say(" ".join(["coinsolve:", *message.splitlines()]), sys.stderr)


def _fail(error: BaseException, message: str, status: Status) -> int:
    _tell("; ".join([message, *getattr(error, "__notes__", ())]))
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument, as it does a bad name for a file."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _discard_output() -> None:
    """Otherwise Python flushes again as it exits, and complains."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
