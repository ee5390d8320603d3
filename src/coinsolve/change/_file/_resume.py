"""Goes on from the rows that an earlier run left.

The rows that the job's record covers are kept as they are. Any others, such as those of release
1.0, are kept only if their moves replay to the row's own target.

A resumed run writes the partial file from the top, and the earlier rows wait in another. At every
moment, the rows that are known are those of the partial file, and then the others past that count.
"""

import codecs
import contextlib
import os
import pickle
import re
import tempfile
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice
from typing import IO

from coinsolve._call import core
from coinsolve._errors import InputError
from coinsolve._saving import replacing
from coinsolve.change._board import from_grid
from coinsolve.change._file._results_file import InputHash, JobRecord, ResultsFile, hash_of_file
from coinsolve.change._file._rows import Block
from coinsolve.change._file._write import Table, whole_rows
from coinsolve.change._results import Tally

# How a solved row starts, in either format.
_SOLVED = re.compile(r'[^,]+,(?: "length": )?(\d+),(?: "moves": ")?([A-Z]*)"?')


class _Mismatch(InputError):
    """The earlier rows are another job's."""


@contextlib.contextmanager
def resuming(
    files: ResultsFile, table: Table, blocks: Iterable[Block]
) -> Iterator[Iterable[Block] | Tally]:
    """Gives the blocks with the rows that are kept, or the tally of a job that is complete."""
    earlier = _Earlier(files, table)
    tally = Tally(**earlier.record.tally or {})
    with tempfile.TemporaryFile(dir=os.path.dirname(files.final) or ".") as spool:
        try:
            rows_read = earlier.check(blocks, spool) if earlier.sources else 0
        except _Mismatch as fault:
            if earlier.sources != [files.final] or tally.unfinished:
                raise InputError(
                    f"cannot resume: {earlier.sources[0]} {fault}; give the input and flags of "
                    "the earlier run, or start afresh without --resume"
                ) from None
            rows_read = 0  # a finished output gives way, as it does without --resume
        blocks = chain(_spooled(spool), blocks)
        if not rows_read:
            yield blocks
        elif earlier.record.tally and rows_read == earlier.record.rows and not tally.unfinished:
            yield tally
        else:
            with earlier.set_aside(), contextlib.closing(earlier.with_kept_rows(blocks)) as blocks:
                yield blocks


class _Earlier:
    """The rows of the partial file, or else of the output itself."""

    def __init__(self, files: ResultsFile, table: Table) -> None:
        self._files, self._table, self._form = files, table, table.form
        self.sources = [*filter(os.path.exists, [files.partial, files.kept])]
        self.record = JobRecord.load(files.partial) if self.sources else JobRecord(None)
        self.record.tally = None
        if not self.sources and os.path.exists(files.final):
            self.sources, record = [files.final], JobRecord.load(files.final)
            if record.output == hash_of_file(files.final):  # or it was written to since
                self.record = record

    def check(self, blocks: Iterable[Block], spool: IO[bytes]) -> int:
        """Moves blocks to `spool` until they are past the earlier rows, and counts their rows."""
        record, job, seen, count = self.record, self._files.record.job or {}, InputHash(), 0
        for name, value in record.job.items() if record.job and record.rows else ():
            if job.get(name) != value:
                raise _Mismatch(f"was written with {name} {value}, not {job.get(name)}")
        start = '{{"board": "{}"' if self._form.json else "{},"
        # The record of an ended run vouches for its rows. Others may lie past their record.
        with contextlib.closing(self._rows([] if record.tally else self.sources)) as all_rows:
            for block in blocks:
                pickle.dump(block, spool)
                tails, rows = self._table.tails(block), [*islice(all_rows, len(block.lines))]
                boards = core.change.as_texts(block.boards) if rows else []
                for row, board, tail, line in zip(rows, boards, tails, block.lines, strict=False):
                    if not row.startswith(start.format(board) if board else tail):
                        raise _Mismatch(f"has another board for line {line} of the input")
                seen.add(block, tails, range(min(len(tails), record.rows - seen.rows)))
                count += len(tails)
                if len(rows) < len(tails) and count > record.rows:
                    break
            if next(all_rows, None):
                raise _Mismatch("has more rows than the input")
        if record.rows and (seen.rows, str(seen)) != (record.rows, record.input):
            raise _Mismatch("is for other boards, targets or columns")
        return count

    def with_kept_rows(self, blocks: Iterable[Block]) -> Generator[Block]:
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

    @contextlib.contextmanager
    def set_aside(self) -> Iterator[None]:
        """Frees the partial file. If the run ends early, that gets the rows it did not reach."""
        files = self._files
        files.record.rows, files.record.input = self.record.rows, self.record.input
        files.record.save(files.partial)
        self._save(self.sources, files.kept)
        try:
            yield
        except BaseException:
            with contextlib.suppress(OSError):  # then they stay in two files
                self._save([files.partial, files.kept], files.partial)
                os.unlink(files.kept)
            raise
        os.unlink(files.kept)

    def _save(self, sources: list[str], name: str) -> None:
        with replacing(name) as file:
            self._files.keep_mode(file.name)
            rows = chain([self._table.header], self._rows(sources))
            file.writelines(codecs.iterencode(rows, self._form.output_encoding))

    def _rows(self, sources: list[str]) -> Generator[str]:
        header, encoding, seen = self._table.header, self._form.output_encoding, 0
        start = (header or '{"board": "').encode(encoding)
        for name in filter(os.path.exists, sources):
            with open(name, encoding=encoding, errors="replace", newline="\n") as file:
                if not start.startswith(file.buffer.read(len(start))):  # it may be cut short
                    raise _Mismatch("does not start as these results would")
                file.seek(0)
                for row in islice(whole_rows(file), seen + bool(header), None):
                    seen += 1
                    yield row


def _spooled(spool: IO[bytes]) -> Iterator[Block]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)
