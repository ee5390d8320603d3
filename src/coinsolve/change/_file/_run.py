"""Solves blocks of boards one after another, and writes each row as soon as its turn comes."""

from __future__ import annotations

import contextlib
import os
import stat
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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
from coinsolve.change._file._rows import Block, Reader
from coinsolve.change._file._text import PIECE, InputTimeout, open_text
from coinsolve.change._file._write import Format, Output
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
    form, piece = options.form, PIECE * (_PIECES_FOR_EXECUTOR if options.executor else 1)
    _refuse_to_write_over(source, output)
    job = {
        "target": str(reading.target),
        "approximate": form.with_bounds,
        "moves": form.with_moves,
        "notation": form.notation,
        "json": form.as_json,
        "output encoding": form.encoding,
    }
    with open_text(source, reading.encoding, piece, call) as text:
        shares_time = form.with_bounds and options.search.board_seconds > 1e9 > call.seconds_left()
        if shares_time and text.size is None:
            raise InputError(
                "--approximate cannot share --timeout among the boards of a pipe, whose number is "
                "not known; pass --board-timeout"
            )
        try:
            reader = Reader(text, reading, call)
            blocks = reader.blocks()
            if first := next(blocks, None):
                blocks = chain([first], blocks)
            elif os.path.isfile(as_path(output, "the output", "write") or ""):
                raise InputError("the input holds no boards, so the older results were kept")
            else:
                warn("the input holds no boards")
            return _solve_into(output, form.columns(reader.names), blocks, options, call, job)
        except InputTimeout:
            message = "the timeout passed before any row was written"
            raise SearchLimitError(message, limit="time", partial=Tally()) from None


def solve_shuffles(setup: Setup, output: PathOrFile, call: Call) -> None:
    def blocks() -> Iterator[Block]:
        for start in range(0, total := setup.count(), _SHUFFLES_A_BLOCK):
            if call.seconds_left() == 0:
                raise SearchLimitError(
                    "the timeout passed before every row was written", limit="time"
                )
            boards, count = core.change.BoardArray(), min(_SHUFFLES_A_BLOCK, total - start)
            boards.add_shuffles(setup.shuffle(start), count)
            lines = range(start + 2, start + 2 + count)
            yield Block(boards, lines, to_come=min(total - start - count, 2**63))

    _solve_into(output, [], blocks(), Options(Search(), Format.checked(output)), call, None)


def _solve_into(
    output: PathOrFile,
    columns: list[str],
    blocks: Iterator[Block],
    options: Options,
    call: Call,
    job: dict[str, Any] | None,
) -> Tally:
    """`job` is what decides the rows besides the input. Without it, the run keeps no record."""
    path, form = as_path(output, "the output", "write"), options.form
    with contextlib.ExitStack() as stack:
        if path is None or not is_replaceable(path):
            if options.resume:
                raise InputError("to resume, the output must be a file that is given by its name")
            if path is not None:
                stack.enter_context(naming(path))
                output = stack.enter_context(open(path, "wb"))
            return _Run(Output(output, form.encoding), columns, options, call).solve(blocks)

        from coinsolve.change._file._record import InputHash, save_record
        from coinsolve.change._file._results_file import ResultsFile

        files, seen = ResultsFile(path), InputHash()
        record: dict[str, Any] = {"job": job, "rows": 0, "input": str(seen)}
        stack.enter_context(files.locked())
        if options.resume and job:
            from coinsolve.change._file._resume import Earlier, resuming

            earlier = Earlier(files, form, columns)
            all_blocks, is_ours = stack.enter_context(resuming(earlier, job, blocks))
            if all_blocks is None:
                return Tally(**earlier.counts)
            blocks = all_blocks
            if is_ours and earlier.counts:
                record |= {key: (earlier.record or record)[key] for key in ("rows", "input")}
                save_record(files.partial, record)
                stack.enter_context(earlier.set_aside())
                blocks = stack.enter_context(contextlib.closing(earlier.with_kept_rows(blocks)))
        else:
            files.move_aside()

        def cover(block: Block, tails: list[str], rows: range) -> None:
            seen.add(block.boards, tails, rows)
            if seen.rows > record["rows"]:
                record.update(rows=seen.rows, input=str(seen))
                save_record(files.partial, record)

        writer = stack.enter_context(files.writing(form.encoding, record if job else None))
        run = _Run(writer, columns, options, call)
        if job:
            run.before_writing = cover
            run.after_syncing = lambda: save_record(files.partial, record, sync=True)
        return run.solve(blocks)


class _Run:
    """Gives every row that it reads a row of output, in order, even once a limit is hit."""

    def __init__(self, output: Output, columns: list[str], options: Options, call: Call) -> None:
        self.before_writing: Callable[[Block, list[str], range], None] = lambda *_: None
        self.after_syncing: Callable[[], None] = lambda: None
        self._output, self._columns, self._options, self._call = output, columns, options, call
        self._counts: Counter[str] = Counter()
        self._limit: SearchLimitError | None = None  # what ended the searches
        self._first_unfinished = 0  # its line
        self._may_hint = True

    def solve(self, blocks: Iterator[Block]) -> Tally:
        self._output.write(self._options.form.header(self._columns))
        next_line = 1
        try:
            for block in blocks:
                self._solve(block)
                next_line = block.next_line
        except InputTimeout:
            message = f"the timeout passed, and the input was not read from line {next_line} on"
            self._limit = SearchLimitError(message, limit="time")
        if count := self._counts["unfinished"]:
            more = f", and so are {count - 1:,} later rows" * (count > 1)
            warn(f"line {self._first_unfinished} is unfinished{more}: {self._why_unfinished()}")
        if self._limit:
            self._limit.partial = Tally(**self._counts)
            raise self._limit
        return Tally(**self._counts)

    def _solve(self, block: Block) -> None:
        options, before = self._options, self._counts.total()
        size = (
            len(block.lines) if options.keep_going else min(block.faults, default=len(block.lines))
        )
        block.boards.resize(size)
        tails = options.form.tails(block, self._columns)
        todo, texts = block.boards, tails
        if block.kept:
            todo, texts = core.change.BoardArray(todo.dump(0, size)), tails.copy()
            for at in filter(size.__gt__, block.kept):
                todo.clear(at)
                texts[at] = block.kept[at]
        answers = core.change.Answers(size, options.search.moves)
        written: int | None = 0  # None during a write, and so once one has failed
        due = time.monotonic() + _HANDOVER_SECONDS

        def write(stop: int) -> None:
            nonlocal written, due
            if written is not None and written < stop:
                rows, written = range(written, stop), None
                self.before_writing(block, tails, rows)
                why = lambda at, length: self._why(todo, at, length)  # noqa: E731
                self._output.write(options.form.rows(todo, answers, rows, texts, why))
                self._count(block, rows, answers.lengths(rows.start, rows.stop))
                written, due = stop, time.monotonic() + _HANDOVER_SECONDS

        def report(stage: str, done: int, total: int) -> None:
            if time.monotonic() >= due:
                write(answers.first_open(written or 0))
            if self._output.sync():
                self.after_syncing()
            if stage in ("boards", "bound"):  # the latter for a block of one board
                done = before + (done if stage == "boards" else 0)
                stage, total = "boards", before + size + block.to_come
            self._call.report(stage, done, total)

        try:
            if not self._limit:
                options.search.fill(
                    answers, todo, options.executor, self._call, report, block.to_come
                )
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
            lengths[at - rows.start] = 0
        unsolvable, unfinished = 0, 0
        if min(lengths) < 0:
            unsolvable, unfinished = lengths.count(UNSOLVABLE), lengths.count(UNFINISHED)
        solved = len(rows) - unsolvable - unfinished - len(bad)
        self._counts.update(
            solved=solved, unsolvable=unsolvable, unfinished=unfinished, invalid=len(bad)
        )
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
    read, written = _regular_file(as_path(source, "the source", "read") or source), [output]
    if (path := as_path(output, "the output", "write")) is not None:
        from coinsolve.change._file._results_file import ResultsFile

        written = [*ResultsFile(path).names()]
    for each in filter(None, map(_regular_file, written)):
        if read and os.path.samestat(read, each):
            raise InputError("the output would overwrite the input; write to another file")


def _regular_file(file: Any) -> os.stat_result | None:
    try:
        found = os.stat(file if isinstance(file, str) else file.fileno())
    except (AttributeError, OSError, ValueError):
        return None
    return found if stat.S_ISREG(found.st_mode) else None
