"""Goes on from the rows that an earlier run left.

The rows that the job's record covers are kept as they are. Any others, such as those of release
1.0, are kept only if their moves replay to the row's own target.

A resumed run writes the partial file from the top, and the earlier rows wait in another. At every
moment, the rows that are known are those of the partial file, and then the others past that count.
"""

from __future__ import annotations

import codecs
import contextlib
import os
import pickle
import re
import tempfile
from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import IO

from coinsolve._call import core
from coinsolve._errors import InputError
from coinsolve._saving import replacing
from coinsolve.change._board import from_grid
from coinsolve.change._file._results_file import (
    InputHash,
    JobRecord,
    ResultsFile,
    hash_of_file,
    whole_rows,
)
from coinsolve.change._file._rows import Block
from coinsolve.change._file._write import Table
from coinsolve.change._results import Tally

# How a row starts, in either format. A bad row's text may hold anything, and so matches neither.
_SOLVED = re.compile(
    r'(?:[0-9X /]+,|\{"board": "[0-9X /]+", "length": )(\d+),(?: "moves": ")?([A-Z]*)"?'
)
_UNFINISHED = re.compile(r'[0-9X /]+,unfinished,|\{.*"reason": "unfinished')


class _Mismatch(InputError):
    """The earlier rows are another job's."""


@contextlib.contextmanager
def resuming(
    files: ResultsFile, table: Table, blocks: Iterator[Block]
) -> Iterator[Iterator[Block] | Tally]:
    """Gives the blocks with the rows that are kept, or the tally of a job that is complete."""
    earlier = _Earlier(files, table)
    with tempfile.TemporaryFile(dir=os.path.dirname(files.final) or ".") as spool:
        try:
            rows_read = earlier.check(blocks, spool)
        except _Mismatch:
            if earlier.is_partial or earlier.has_unfinished_rows():
                raise
            rows_read = 0  # a finished output gives way, as it does without --resume
        blocks, record = chain(_spooled(spool), blocks), earlier.record
        if not rows_read:
            yield blocks
        elif rows_read == record.rows and record.tally and not record.tally["unfinished"]:
            yield Tally(**record.tally)
        else:
            with earlier.set_aside(), contextlib.closing(earlier.with_kept_rows(blocks)) as blocks:
                yield blocks


class _Earlier:
    """The rows of the partial file, or else of the output itself. Checking them changes no file."""

    def __init__(self, files: ResultsFile, table: Table) -> None:
        self._files, self._table, self._form = files, table, table.form
        self.is_partial = os.path.exists(files.partial) or os.path.exists(files.kept)
        self._sources = [files.partial, files.kept] if self.is_partial else [files.final]
        self.record = JobRecord.load(self._sources[0])
        if self.is_partial:
            self.record.tally = None
        elif not os.path.exists(files.final) or self.record.output != hash_of_file(files.final):
            self.record = JobRecord(None)  # something else has written the file since

    def check(self, blocks: Iterator[Block], spool: IO[bytes]) -> int:
        """Reads the input into `spool` until it is past the earlier rows. Gives the count."""
        record, job, seen, count = self.record, self._files.record.job or {}, InputHash(), 0
        for name, value in record.job.items() if record.job and record.rows else ():
            if job.get(name) != value:
                raise self._mismatch(f"was written with {name} {value}, not {job.get(name)}")
        start = '{{"board": "{}"' if self._form.json else "{},"
        with contextlib.closing(self._rows(self._sources)) as all_rows:
            for block in blocks:
                pickle.dump(block, spool)
                boards, tails = core.change.as_texts(block.boards), self._table.tails(block)
                rows = [*islice(all_rows, len(boards))]
                for row, board, tail, line in zip(rows, boards, tails, block.lines, strict=False):
                    if not row.startswith(start.format(board) if board else tail):
                        raise self._mismatch(f"has another board for line {line} of the input")
                seen.add(block, tails, range(min(len(boards), record.rows - seen.rows)))
                count += len(boards)
                if len(rows) < len(boards) and count >= record.rows:
                    break
            if next(all_rows, None):
                raise self._mismatch("has more rows than the input")
        if record.rows and (seen.rows, str(seen)) != (record.rows, record.input):
            raise self._mismatch("is for other boards, targets or columns")
        return count if any(map(os.path.exists, self._sources)) else 0

    def has_unfinished_rows(self) -> bool:
        if self.record.tally:
            return self.record.tally["unfinished"] > 0
        return any(map(_UNFINISHED.match, _read(self._files.final, self._form.output_encoding)))

    def _mismatch(self, fault: str) -> _Mismatch:
        return _Mismatch(
            f"cannot resume: {self._sources[0]} {fault}; "
            "give the input and flags of the earlier run, or start afresh without --resume"
        )

    @contextlib.contextmanager
    def set_aside(self) -> Iterator[None]:
        """Frees the partial file. If the run ends early, that gets the rows it did not reach."""
        files = self._files
        files.record.rows, files.record.input = self.record.rows, self.record.input
        files.record.save(files.partial)
        self._save(self._sources, files.kept)
        try:
            yield
        except BaseException:
            with contextlib.suppress(OSError):  # then they stay in two files
                self._save([files.partial, files.kept], files.partial)
                os.unlink(files.kept)
            raise
        os.unlink(files.kept)

    def with_kept_rows(self, blocks: Iterator[Block]) -> Generator[Block]:
        covered = self.record.rows
        with contextlib.closing(self._rows([self._files.kept])) as all_rows:
            for block in blocks:
                tails = self._table.tails(block)
                for at, row in enumerate(islice(all_rows, len(tails))):
                    solved = at not in block.faults and _SOLVED.match(row)
                    if solved and (at < covered or self._replays(block, at, solved, tails[at])):
                        block.kept[at] = row
                covered -= len(tails)
                yield block

    def _replays(self, block: Block, at: int, solved: re.Match[str], tail: str) -> bool:
        """Moves that end on a mirror may have been aimed at a target, so they show nothing."""
        (board, goal), (length, moves) = block.boards.at(at), solved.groups()
        rest = r'(,|, "lower_bound": )\d+' * self._form.approximate + re.escape(tail)
        if self._form.moves and re.fullmatch(rest, solved.string[solved.end() :]):
            with contextlib.suppress(InputError):
                final = from_grid(board).play(moves, notation=self._form.notation)
                return final.grid == goal and int(length) == len(moves)
        return False

    def _save(self, sources: list[str], name: str) -> None:
        rows = chain([self._table.header], self._rows(sources))
        with replacing(name) as file:
            self._files.keep_mode(file.name)
            file.writelines(codecs.iterencode(rows, self._form.output_encoding))

    def _rows(self, sources: list[str]) -> Generator[str]:
        header, encoding, seen = self._table.header, self._form.output_encoding, 0
        start = (header or '{"board": "').encode(encoding)
        for name in filter(os.path.exists, sources):
            with open(name, "rb") as file:
                if not start.startswith(file.read(len(start))):  # the file may be cut short
                    raise self._mismatch("does not start as these results would")
            with contextlib.closing(_read(name, encoding)) as rows:
                for row in islice(rows, seen + bool(header), None):
                    seen += 1
                    yield row


def _spooled(spool: IO[bytes]) -> Iterator[Block]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


def _read(name: str, encoding: str) -> Generator[str]:
    with (
        contextlib.suppress(UnicodeError),
        open(name, encoding=encoding, errors="replace", newline="\n") as file,
    ):
        yield from whole_rows(file)
