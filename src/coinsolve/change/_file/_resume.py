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
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import IO, Any

from coinsolve._call import core
from coinsolve._errors import InputError
from coinsolve._saving import replacing
from coinsolve.change._board import from_grid
from coinsolve.change._file._record import InputHash, hash_of_file, load_record
from coinsolve.change._file._results_file import ResultsFile
from coinsolve.change._file._rows import Block
from coinsolve.change._file._write import Format

# The start of a row. A bad row's text may hold anything, and so matches neither.
_CSV_ROW = re.compile(r"[0-9X /]+,(?:(?P<length>\d+),(?P<moves>[A-Z]*)|(?P<open>unfinished),)?")
_JSON_ROW = re.compile(
    r'\{"board": "[0-9X /]+", "length": (?:(?P<length>\d+), "moves": "(?P<moves>[A-Z]*)"'
    r'|null, "moves": null, (?P<open>"lower_bound": \d))?'
)


class Mismatch(InputError):
    """The earlier rows are another job's."""


class Earlier:
    """The rows of the partial file, or else of the output itself. Checking them changes no file."""

    def __init__(self, files: ResultsFile, form: Format, columns: list[str]) -> None:
        self._files, self._form, self._columns = files, form, columns
        self.is_partial = os.path.exists(files.partial) or os.path.exists(files.kept)
        self.name = files.partial if self.is_partial else files.final
        self._sources = [files.partial, files.kept] if self.is_partial else [files.final]
        self.record = load_record(self.name) if any(map(os.path.exists, self._sources)) else None
        if (
            self.record
            and not self.is_partial
            and self.record.get("output") != hash_of_file(self.name)
        ):
            self.record = None  # something else has written the file since
        self.covered: int = self.record["rows"] if self.record else 0
        self.counts: Counter[str] = Counter()
        self._match = (_JSON_ROW if form.as_json else _CSV_ROW).match

    def check(self, job: dict[str, Any], blocks: Iterator[Block], spool: IO[bytes]) -> bool:
        """Reads the input as far as there are rows, into `spool`. True if the job is complete."""
        for name, value in self.record["job"].items() if self.record else ():
            if job.get(name) != value:
                raise self._mismatch(f"was written with {name} {value}, not {job.get(name)}")
        seen, total, has_ended = InputHash(), 0, True
        with contextlib.closing(self._rows()) as all_rows:
            for block in blocks:
                pickle.dump(block, spool)
                size, tails = len(block.lines), self._form.tails(block, self._columns)
                rows = [*islice(all_rows, size)]
                self._check_rows(block, tails, rows)
                seen.add(block.boards, tails, range(min(size, self.covered - seen.rows)))
                total += size
                if len(rows) < size and total >= self.covered:
                    has_ended = False
                    break
            if next(all_rows, None):
                raise self._mismatch("has more rows than the input")
        if self.record and (seen.rows, str(seen)) != (self.covered, self.record["input"]):
            raise self._mismatch("is for other boards, targets or columns")
        is_whole = (
            has_ended and not self.is_partial and self.covered == total == self.counts.total()
        )
        return is_whole and self.record is not None and not self.counts["unfinished"]

    def has_unfinished_rows(self) -> bool:
        """In either format, as the job's flags may be the wrong ones."""
        encoding = self.record["job"]["output encoding"] if self.record else self._form.encoding
        starts = (_CSV_ROW.match(row) or _JSON_ROW.match(row) for row in _read(self.name, encoding))
        return any(start and start["open"] for start in starts)

    def _check_rows(self, block: Block, tails: list[str], rows: list[str]) -> None:
        form = '{{"board": "{}"' if self._form.as_json else "{},"
        boards = core.change.as_texts(block.boards)
        for row, board, tail, line in zip(rows, boards, tails, block.lines, strict=False):
            if not row.startswith(form.format(board) if board else tail):
                raise self._mismatch(f"has another board in the row for line {line} of the input")
            start = self._match(row) if board else None
            kind = "solved" if start and start["length"] else "unsolvable" if start else "invalid"
            self.counts["unfinished" if start and start["open"] else kind] += 1

    def _mismatch(self, fault: str) -> Mismatch:
        return Mismatch(
            f"cannot resume: {self.name} {fault}; "
            "give the input and flags of the earlier run, or start afresh without --resume"
        )

    @contextlib.contextmanager
    def set_aside(self) -> Iterator[None]:
        """Frees the partial file. If the run ends early, that gets the rows it did not reach."""
        self._save(self._files.kept)
        self._sources = [self._files.partial, self._files.kept]
        try:
            yield
        except BaseException:
            with contextlib.suppress(OSError):  # then they stay in two files
                self._save(self._files.partial)
                os.unlink(self._files.kept)
            raise
        os.unlink(self._files.kept)

    def with_kept_rows(self, blocks: Iterator[Block]) -> Generator[Block]:
        self_rows, first = self._rows([self._files.kept]), 0
        with contextlib.closing(self_rows):
            for block in blocks:
                rows = [*islice(self_rows, len(block.lines))]
                tails = self._form.tails(block, self._columns) if rows else []
                for at, row in enumerate(rows):
                    start = self._match(row) if at not in block.faults else None
                    if (
                        start
                        and start["length"]
                        and (
                            first + at < self.covered or self._replays(block, at, start, tails[at])
                        )
                    ):
                        block.kept[at] = row
                first += len(block.lines)
                yield block

    def _replays(self, block: Block, at: int, start: re.Match[str], tail: str) -> bool:
        """Moves that end on a mirror may have been aimed at a target, so they show nothing."""
        board, goal = block.boards.at(at)
        moves, rest = start["moves"], start.string[start.end() :]
        bound = r'(,|, "lower_bound": )\d+' * self._form.with_bounds
        if not (goal and moves and re.fullmatch(bound + re.escape(tail), rest)):
            return False
        with contextlib.suppress(InputError):
            final = from_grid(board).play(moves, notation=self._form.notation)
            return (
                final.grid == goal and start["length"] == str(len(moves)) and self._form.with_moves
            )
        return False

    def _save(self, name: str) -> None:
        rows = chain([self._form.header(self._columns)], self._rows())
        with replacing(name) as file:
            self._files.keep_mode(file.name)
            file.writelines(codecs.iterencode(rows, self._form.encoding))

    def _rows(self, sources: list[str] | None = None) -> Generator[str]:
        header, seen = self._form.header(self._columns), 0
        for name in sources or self._sources:
            with contextlib.closing(_read(name, self._form.encoding)) as rows:
                if not _starts_with(name, (header or '{"board": "').encode(self._form.encoding)):
                    raise self._mismatch("does not start as these results would")
                for row in islice(rows, seen + bool(header), None):
                    seen += 1
                    yield row


@contextlib.contextmanager
def resuming(
    earlier: Earlier, job: dict[str, Any], blocks: Iterator[Block]
) -> Iterator[tuple[Iterator[Block] | None, bool]]:
    """All the blocks, or None for a complete job, and whether the earlier rows are of any use."""
    with tempfile.TemporaryFile(dir=os.path.dirname(earlier.name) or ".") as spool:
        try:
            is_complete, is_ours = earlier.check(job, blocks, spool), True
        except Mismatch:
            if earlier.is_partial or earlier.has_unfinished_rows():
                raise
            is_complete = is_ours = (
                False  # a finished output gives way, as it does without --resume
            )
        yield None if is_complete else chain(_spooled(spool), blocks), is_ours


def _spooled(spool: IO[bytes]) -> Iterator[Block]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


def _starts_with(name: str, start: bytes) -> bool:
    """A file that is missing or cut short passes too."""
    with contextlib.suppress(FileNotFoundError), open(name, "rb") as file:
        return start.startswith(file.read(len(start)))
    return True


def _read(name: str, encoding: str) -> Generator[str]:
    """The whole rows of a file. In CSV, a line break within quotes ends none."""
    with (
        contextlib.suppress(FileNotFoundError, UnicodeError),
        open(name, encoding=encoding, errors="replace", newline="\n") as file,
    ):
        lines, is_quoted = [], False
        for line in file:
            lines.append(line)
            is_quoted ^= line.count('"') % 2 == 1 and not lines[0].startswith('{"')
            if line.endswith("\n") and not is_quoted:
                yield "".join(lines)
                lines.clear()
