"""Solves blocks of boards one after another, and writes each row as soon as its turn comes."""

from __future__ import annotations

import contextlib
import os
import stat
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain
from typing import Any

from coinsolve._call import Call, DaskClient, core
from coinsolve._checks import PathOrFile, as_path, warn
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._naming import futures
from coinsolve._saving import is_replaceable, naming
from coinsolve.change._board import SORTING_HINT, all_differ, from_grid
from coinsolve.change._file._reading import ReadOptions
from coinsolve.change._file._rows import Block, read_blocks
from coinsolve.change._file._text import PIECE, Text, open_at_once
from coinsolve.change._file._write import Format, Output, Table
from coinsolve.change._results import UNFINISHED, UNSOLVABLE, Tally
from coinsolve.change._search import Search
from coinsolve.change._solve import why_unsolvable

_HANDOVER_SECONDS = 0.5  # quick rows are cheaper to write many at once
_PIECES_FOR_EXECUTOR = 16  # its workers wait for each other at the end of a block


@dataclass
class Run:
    """Gives every row that it reads a row of output, in order, even once a limit is hit."""

    call: Call
    search: Search
    form: Format
    keep_going: bool = False
    resume: bool = False
    executor: futures.Executor | DaskClient | None = None

    def __post_init__(self) -> None:
        self._table = Table(self.form, [])
        self._counts: Counter[str] = Counter()
        self._limit: SearchLimitError | None = None  # what ended the searches
        self._first_unfinished = 0  # its line
        self._may_hint = True

    def solve_source(self, source: PathOrFile, output: PathOrFile, options: ReadOptions) -> Tally:
        piece = PIECE * (_PIECES_FOR_EXECUTOR if self.executor else 1)
        path = as_path(source, "the source", "read")
        with contextlib.nullcontext(source) if path is None else open_at_once(path) as file:
            _refuse_to_write_over(file, output)
            text = Text(file, options.encoding, piece, self.call)
            has_only_timeout = self.search.board_seconds > 1e9 > self.call.seconds_left()
            if self.form.approximate and has_only_timeout and text.size is None:
                raise InputError(
                    "--approximate cannot share --timeout among the boards of a pipe, whose "
                    "number is not known; pass --board-timeout"
                )
            names, blocks = read_blocks(text, options)
            if first := next(blocks, None):
                blocks = chain([first], blocks)
            elif os.path.isfile(as_path(output, "the output", "write") or ""):
                raise InputError("the input holds no boards, so the older results were kept")
            else:
                warn("the input holds no boards")
            self._table = Table(self.form, names)
            job = {"target": str(options.target), **asdict(self.form)}
            return self.solve_into(output, blocks, job)

    def solve_into(
        self, output: PathOrFile, blocks: Iterable[Block], job: dict[str, Any] | None = None
    ) -> Tally:
        """`job` is what decides the rows besides the input. Without it, no record is kept."""
        path, encoding = as_path(output, "the output", "write"), self.form.output_encoding
        with contextlib.ExitStack() as stack:
            if path is None or not is_replaceable(path):
                if self.resume:
                    raise InputError("to resume, the output must be a file, given by its name")
                if path is not None:
                    stack.enter_context(naming(path))
                    output = stack.enter_context(open(path, "wb"))
                return self._solve_all(blocks, Output(output, encoding))

            from coinsolve.change._file._results_file import ResultsFile  # filelock is slow to load

            files = ResultsFile(path, job)
            stack.enter_context(files.locked())
            if self.resume:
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

    def _solve_all(self, blocks: Iterable[Block], output: Output) -> Tally:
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
            warn(f"line {self._first_unfinished} is unfinished{more}: {self._why_unfinished}")
        if self._limit:
            self._limit.partial = Tally(**self._counts)
            raise self._limit
        return Tally(**self._counts)

    def _solve(self, block: Block, output: Output) -> None:
        form, before, size = self.form, self._counts.total(), len(block.lines)
        if block.faults and not self.keep_going:
            size = min(block.faults)
            block.boards.resize(size)
        todo = block.boards
        texts = tails = self._table.tails(block)
        if block.kept:
            todo, texts = core.change.BoardArray(todo.dump(0, size)), tails.copy()
            for at in block.kept.keys() & range(size):
                todo.clear(at)
                texts[at] = block.kept[at]
        answers = core.change.Answers(size, self.search.moves)
        written, due = 0, time.monotonic() + _HANDOVER_SECONDS

        def write(stop: int) -> None:
            nonlocal written, due
            if rows := range(written, stop):
                written = size  # if this write fails, no other may follow it
                output.cover(block, tails, rows)
                style = form.json, form.approximate, form.notation, partial(self._unsolved, todo)
                output.write(core.change.write_rows(todo, answers, rows.start, stop, texts, *style))
                self._count(block, rows, answers.lengths(rows.start, stop))
                written, due = stop, time.monotonic() + _HANDOVER_SECONDS

        def report(stage: str, done: int, total: int) -> None:
            if time.monotonic() >= due:
                write(answers.first_open(written))
            output.sync()
            if stage in ("boards", "bound"):  # the latter for a block of one board
                done = before + (done if stage == "boards" else 0)
                stage, total = "boards", before + size + block.to_come
            self.call.report(stage, done, total)

        try:
            if not self._limit:
                self.search.fill(answers, todo, self.executor, self.call, report, block.to_come)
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

    def _unsolved(self, boards: core.change.BoardArray, at: int, length: int, bound: int) -> str:
        if length != UNSOLVABLE:
            return self._table.unsolved("unfinished", bound, f"unfinished: {self._why_unfinished}")
        reason = None
        if self.form.json:
            board, goal = boards.at(at)
            reason = why_unsolvable(from_grid(board), from_grid(goal) if goal else None)
        return self._table.unsolved("unsolvable", None, reason or "")

    @property
    def _why_unfinished(self) -> str:
        return str(self._limit or "the board timeout passed")


def _refuse_to_write_over(source: Any, output: Any) -> None:
    path = as_path(output, "the output", "write")
    for ending in ("", ".job", ".partial", ".partial.job", ".partial.kept", ".partial.lock"):
        with contextlib.suppress(AttributeError, OSError):  # either may be no file, or not yet
            read = os.fstat(source.fileno())
            written = os.stat(output.fileno() if path is None else os.path.realpath(path) + ending)
            if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
                raise InputError("the output would overwrite the input; write to another file")
