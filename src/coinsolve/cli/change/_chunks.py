"""Solves a stream of boards a chunk at a time, so that memory does not grow with the file."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO, cast

from coinsolve import InputError
from coinsolve._engine import Call
from coinsolve.change._batch_run import BatchRun
from coinsolve.change._board import BoardLike, Target, as_target
from coinsolve.change._results import UNFINISHED
from coinsolve.cli._output import Status, search_limits
from coinsolve.cli.change._batch_file import BatchFile, Entry
from coinsolve.cli.change._results_file import ResultWriter, open_output, partial_name
from coinsolve.cli.change._text_file import read_lines

_CHUNK_BOARDS = 4096
_CHUNK_CHARACTERS = 1 << 22


@dataclass(frozen=True)
class Chunk:
    boards: Iterable[BoardLike]
    grids: Sequence[Sequence[Sequence[int]]]
    extras: Sequence[Sequence[str]]
    expected: int  # boards in the whole stream, or 0 if there is no telling


def batch(flags: Namespace) -> Status:
    target = as_target(flags.target, flags.rows, flags.cols)
    with _open_input(flags) as stream, search_limits(flags) as limits:
        call = Call(**limits)
        source = BatchFile(read_lines(stream), flags.layout, flags.rows, flags.cols, target)
        for number in source.title_lines:
            print(f"coinsolve: line {number} is no board, and was read as a title", file=sys.stderr)
        with open_output(flags.output) as file:
            writer = ResultWriter(file, source.extra_columns, target, as_json=flags.json)
            solve_chunks(_chunks(source.entries(), stream), target, writer, call)
    return Status.DONE


def solve_chunks(chunks: Iterable[Chunk], target: Target, writer: ResultWriter, call: Call) -> None:
    done = 0
    for chunk in chunks:
        run = BatchRun.of(chunk.boards, target, "auto", moves=True, call=call)
        try:
            run.solve(call, done, chunk.expected)
        finally:
            result = run.batch(call)
            rows = zip(
                chunk.grids, result.lengths.tolist(), result.moves or (), chunk.extras, strict=True
            )
            for grid, length, moves, extras in rows:
                if length != UNFINISHED:
                    writer.write(grid, length, moves, extras)
            writer.flush()
        done += run.size


def _open_input(flags: Namespace) -> contextlib.AbstractContextManager[BinaryIO]:
    if flags.file == "-":
        return contextlib.nullcontext(cast(BinaryIO, getattr(sys.stdin, "buffer", sys.stdin)))
    partial = partial_name(flags.output) if flags.output else ""
    if os.path.exists(partial) and os.path.samefile(partial, flags.file):
        raise InputError(f"writing {flags.output} would overwrite the input; rename one of them")
    return open(flags.file, "rb")


def _chunks(entries: Iterator[Entry], stream: BinaryIO) -> Iterator[Chunk]:
    pending: list[Entry] = []
    count = characters = 0

    def chunk() -> Chunk:
        boards = [entry.board for entry in pending]
        extras = [entry.extras for entry in pending]
        return Chunk(boards, [board.grid for board in boards], extras, _expected(count, stream))

    try:
        for entry in entries:
            count += 1
            pending.append(entry)
            characters += sum(map(len, entry.extras)) + 8 * len(entry.extras)
            if len(pending) == _CHUNK_BOARDS or characters >= _CHUNK_CHARACTERS:
                yield chunk()
                pending, characters = [], 0
    except InputError:
        yield chunk()  # the boards before a bad line still get their answers
        raise
    yield chunk()


def _expected(count: int, stream: BinaryIO) -> int:
    try:
        return count * os.fstat(stream.fileno()).st_size // max(1, stream.tell())
    except OSError:
        return 0
