"""Solves blocks of boards one after another, and writes each row as soon as its turn comes."""

from __future__ import annotations

import contextlib
import functools
import os
import stat
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from coinsolve._call import Call, DaskClient, core
from coinsolve._checks import PathOrFile, as_path, warn
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._naming import futures
from coinsolve._saving import is_replaceable, naming
from coinsolve.change._board import SORTING_HINT, all_differ, from_grid
from coinsolve.change._deal import Setup
from coinsolve.change._file._reading import ReadOptions
from coinsolve.change._file._rows import Block, read_blocks
from coinsolve.change._file._text import PIECE, open_text
from coinsolve.change._file._write import Format, Output, Table, is_for_json
from coinsolve.change._results import UNFINISHED, UNSOLVABLE, Tally
from coinsolve.change._search import Search
from coinsolve.change._solve import why_unsolvable

_HANDOVER_SECONDS = 0.5  # quick rows are cheaper to write many at once
_PIECES_FOR_EXECUTOR = 8  # its workers wait for each other at the end of a block
_SHUFFLES_A_BLOCK = 1 << 14


@dataclass(frozen=True)
class Options:
    search: Search
    form: Format
    keep_going: bool = False
    resume: bool = False
    executor: futures.Executor | DaskClient | None = None


def solve_source(
    source: PathOrFile, output: PathOrFile, reading: ReadOptions, options: Options, call: Call
) -> Tally:
    _refuse_to_write_over(source, output)
    piece = PIECE * (_PIECES_FOR_EXECUTOR if options.executor else 1)
    with open_text(source, reading.encoding, piece, call) as text:
        has_only_timeout = options.search.board_seconds > 1e9 > call.seconds_left()
        if options.form.approximate and has_only_timeout and text.size is None:
            raise InputError(
                "--approximate cannot share --timeout among the boards of a pipe, whose number is "
                "not known; pass --board-timeout"
            )
        try:
            names, blocks = read_blocks(text, reading)
            if first := next(blocks, None):
                blocks = chain([first], blocks)
            elif os.path.isfile(as_path(output, "the output", "write") or ""):
                raise InputError("the input holds no boards, so the older results were kept")
            else:
                warn("the input holds no boards")
            job = {"target": str(reading.target), **asdict(options.form)}
            return _Run(options, names, call).solve_into(output, blocks, job)
        except SearchLimitError as error:
            error.partial = error.partial or Tally()
            raise


def solve_shuffles(setup: Setup, output: PathOrFile, call: Call) -> None:
    def blocks() -> Iterator[Block]:
        for start in range(0, total := setup.count(), _SHUFFLES_A_BLOCK):
            if call.seconds_left() == 0:
                raise SearchLimitError("the timeout passed, and no row was written", limit="time")
            boards, count = core.change.BoardArray(), min(_SHUFFLES_A_BLOCK, total - start)
            boards.add_shuffles(setup.shuffle(start), count)
            lines = range(start + 2, start + 2 + count)
            yield Block(boards, lines, to_come=min(total - start - count, 2**63))

    _Run(Options(Search(), Format(is_for_json(output))), [], call).solve_into(output, blocks())


class _Run:
    """Gives every row that it reads a row of output, in order, even once a limit is hit."""

    def __init__(self, options: Options, names: list[str], call: Call) -> None:
        self._options, self._call = options, call
        self._table = Table(options.form, names)
        self._counts: Counter[str] = Counter()
        self._limit: SearchLimitError | None = None  # what ended the searches
        self._first_unfinished = 0  # its line
        self._may_hint = True

    def solve_into(
        self, output: PathOrFile, blocks: Iterator[Block], job: dict[str, Any] | None = None
    ) -> Tally:
        """`job` is what decides the rows besides the input. Without it, no record is kept."""
        path, encoding = as_path(output, "the output", "write"), self._options.form.output_encoding
        with contextlib.ExitStack() as stack:
            if path is None or not is_replaceable(path):
                if self._options.resume:
                    raise InputError("to resume, the output must be a file, given by its name")
                if path is not None:
                    stack.enter_context(naming(path))
                    output = stack.enter_context(open(path, "wb"))
                return self._solve_all(blocks, Output(output, encoding))

            from coinsolve.change._file._results_file import ResultsFile

            files = ResultsFile(path, job)
            stack.enter_context(files.locked())
            if self._options.resume:
                from coinsolve.change._file._resume import resuming

                left = stack.enter_context(resuming(files, self._table, blocks))
                if isinstance(left, Tally):
                    return left
                blocks = left
            else:
                files.move_aside()
            tally = self._solve_all(blocks, stack.enter_context(files.writing(encoding)))
            files.record.tally = asdict(tally)
            return tally

    def _solve_all(self, blocks: Iterator[Block], output: Output) -> Tally:
        output.write(self._table.header)
        last_line = 0
        try:
            for block in blocks:
                self._solve(block, output)
                last_line = block.lines[-1]
        except SearchLimitError as error:  # in reading
            self._limit = SearchLimitError(f"{error} past line {last_line}", limit=error.limit)
        if count := self._counts["unfinished"]:
            more = f", and so are {count - 1:,} later rows" * (count > 1)
            warn(f"line {self._first_unfinished} is unfinished{more}: {self._why_unfinished()}")
        if self._limit:
            self._limit.partial = Tally(**self._counts)
            raise self._limit
        return Tally(**self._counts)

    def _solve(self, block: Block, output: Output) -> None:
        options, before, size = self._options, self._counts.total(), len(block.lines)
        if block.faults and not options.keep_going:
            size = min(block.faults)
            block.boards.resize(size)
        todo = block.boards
        texts = tails = self._table.tails(block)
        if block.kept:
            todo, texts = core.change.BoardArray(todo.dump(0, size)), tails.copy()
            for at in block.kept.keys() & range(size):
                todo.clear(at)
                texts[at] = block.kept[at]
        answers = core.change.Answers(size, options.search.moves)
        written, due = 0, time.monotonic() + _HANDOVER_SECONDS

        def write(stop: int) -> None:
            nonlocal written, due
            if rows := range(written, stop):
                written = size  # if this write fails, no other may follow it
                output.cover(block, tails, rows)
                why = functools.partial(self._why, todo)
                output.write(self._table.rows(todo, answers, rows, texts, why))
                self._count(block, rows, answers.lengths(rows.start, stop))
                written, due = stop, time.monotonic() + _HANDOVER_SECONDS

        def report(stage: str, done: int, total: int) -> None:
            if time.monotonic() >= due:
                write(answers.first_open(written))
            output.sync()
            if stage in ("boards", "bound"):  # the latter for a block of one board
                done = before + (done if stage == "boards" else 0)
                stage, total = "boards", before + size + block.to_come
            self._call.report(stage, done, total)

        try:
            if not self._limit:
                fill = options.search.fill
                fill(answers, todo, options.executor, self._call, report, block.to_come)
        except SearchLimitError as error:
            self._limit = error
        except BaseException:  # such as Ctrl-C: keep the rows up to the last that is finished
            self._limit = SearchLimitError("the run was stopped")
            lengths = answers.lengths(0, size)
            write(max((at + 1 for at in range(size) if lengths[at] >= UNSOLVABLE), default=0))
            raise
        write(size)
        report("boards", size, size)
        if size < len(block.lines):
            raise InputError(f"line {block.lines[size]}: {block.faults[size][1]}")

    def _count(self, block: Block, rows: range, lengths: list[int]) -> None:
        bad = [at for at in block.faults if at in rows]
        for at in bad:
            warn(f"line {block.lines[at]}: {block.faults[at][1]}")
        for at in chain(bad, filter(rows.__contains__, block.kept)):
            lengths[at - rows.start] = 0  # after a limit, these places are still open
        unsolvable, unfinished = lengths.count(UNSOLVABLE), lengths.count(UNFINISHED)
        self._counts.update(unsolvable=unsolvable, unfinished=unfinished, invalid=len(bad))
        self._counts["solved"] += len(rows) - unsolvable - unfinished - len(bad)
        if unfinished and not self._first_unfinished:
            self._first_unfinished = block.lines[rows[lengths.index(UNFINISHED)]]
        if unsolvable and self._may_hint:
            at = rows[lengths.index(UNSOLVABLE)]
            board, goal = block.boards.at(at)
            if not goal and all_differ(from_grid(board)):
                self._may_hint = False
                warn(f"line {block.lines[at]} is unsolvable: {SORTING_HINT}")

    def _why(self, boards: core.change.BoardArray, at: int, length: int) -> str:
        if length != UNSOLVABLE:
            return f"unfinished: {self._why_unfinished()}"
        board, goal = boards.at(at)
        return why_unsolvable(from_grid(board), from_grid(goal) if goal else None) or ""

    def _why_unfinished(self) -> str:
        return str(self._limit or "the board timeout passed")


def _refuse_to_write_over(source: PathOrFile, output: PathOrFile) -> None:
    written: list[Any] = [output]
    if (path := as_path(output, "the output", "write")) is not None:
        endings = ("", ".job", ".partial", ".partial.job", ".partial.kept", ".partial.lock")
        written = [os.path.realpath(path) + ending for ending in endings]
    read = _identity(as_path(source, "the source", "read") or source)
    if read and read in map(_identity, written):
        raise InputError("the output would overwrite the input; write to another file")


def _identity(file: Any) -> tuple[int, int] | None:
    """Of a regular file, given by its name or open."""
    try:
        found = os.stat(file if isinstance(file, str) else file.fileno())
    except (AttributeError, OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
