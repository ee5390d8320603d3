"""Writes rows of results, as CSV or as a JSON object a line."""

from __future__ import annotations

import codecs
import contextlib
import io
import os
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat
from json.encoder import encode_basestring_ascii as json_text
from typing import Any

from coinsolve._call import core
from coinsolve._checks import PathOrFile, as_encoding, as_path, show
from coinsolve._errors import InputError
from coinsolve.change._file._rows import Block
from coinsolve.change._notation import Notation

_SYNC_SECONDS = 0.25
_MOST_BYTES_SYNCED = 1 << 16  # rows that come faster are as quick to solve again as to sync
_OTHER_FORMATS = re.compile(
    r"\.(gz|bz2|xz|zst|lz4|zip|7z|tar|tgz|tsv|tab|xls[xmb]?|ods|parquet|pq|feather|arrow|orc|avro"
    r"|np[yz]|h5|hdf5?|pkl|pickle|db|sqlite3?|mat|rds|xml|html?|ya?ml|toml|pdf|docx?)$"
)

_SIGNED_NUMBER = r"[+-][0-9.,]+(?:[eE][+-]?[0-9]+)?%?"
_FORMULA = re.compile(rf"[\t\r]|\s*(?!{_SIGNED_NUMBER}\Z)[=+@-]")
# A spreadsheet that parts fields at semicolons or tabs starts a cell there, whatever our quotes.
_INNER_FORMULA = re.compile(
    rf'(?<=[;\t])(?=[ "]*(?!{_SIGNED_NUMBER}(?:[;\t]|\Z))[=+@-])|(?<=\n)(?= *=)'
)
_NEEDS_QUOTES = re.compile('[",\r\n]')
_NEEDS_CARE = re.compile('[",\r\n\t=+@-]')


@dataclass(frozen=True)
class Format:
    as_json: bool = False
    with_bounds: bool = False
    with_moves: bool = True
    notation: Notation = "cell"
    encoding: str = "utf-8"

    @classmethod
    def checked(
        cls,
        output: PathOrFile,
        as_json: bool = False,
        with_bounds: bool = False,
        with_moves: bool = True,
        notation: Notation = "cell",
        encoding: str | None = None,
    ) -> Format:
        name = (as_path(output, "the output", "write") or "").lower()
        if other := _OTHER_FORMATS.search(name):
            raise InputError(
                f"results are CSV or JSON lines, so the output cannot end in {other[0]}; "
                "name it .csv or .jsonl"
            )
        as_json = as_json or name.endswith((".json", ".jsonl", ".ndjson"))
        encoding = as_encoding("utf-8" if encoding is None else encoding, "the output's encoding")
        return cls(as_json, with_bounds, with_moves, notation, encoding)

    def _own_columns(self) -> list[str]:
        return ["board", "length", "moves", *["lower_bound"] * self.with_bounds]

    def columns(self, names: Sequence[str]) -> list[str]:
        """The names of the carried columns, made different from ours and from each other."""
        reserved = [*self._own_columns(), "reason"]
        taken = dict.fromkeys(reserved)
        for name in names:
            column = first_choice = f"input_{name}" if name.lower() in reserved else name
            copies = 1
            while column in taken:
                copies += 1
                column = f"{first_choice}_{copies}"
            taken[column] = None
        return [*taken][len(reserved) :]

    def header(self, columns: Sequence[str]) -> str:
        return (
            ""
            if self.as_json
            else ",".join(map(_csv_field, [*self._own_columns(), *columns])) + "\n"
        )

    def tails(self, block: Block, columns: Sequence[str]) -> list[str]:
        """What follows the engine's part of each row. For a bad row, it is the whole row."""
        parts: list[Any] = []
        for name, values in zip(columns, block.carried, strict=True):
            if self.as_json:
                parts += repeat(f", {json_text(name)}: "), map(json_text, values)
            else:
                needs_care = _NEEDS_CARE.search("".join(values))
                parts += repeat(","), map(_csv_field, values) if needs_care else values
        end = "}\n" if self.as_json else "\n"
        tails = (
            [*map("".join, zip(*parts, repeat(end), strict=False))]
            if parts
            else [end] * len(block.lines)
        )
        for at, (text, cause) in block.faults.items():
            tails[at] = self._bad_row(text, f"line {block.lines[at]}: {cause}") + tails[at]
        return tails

    def _bad_row(self, text: str, message: str) -> str:
        if not self.as_json:
            return f"{_csv_field(text)},invalid,{',' * self.with_bounds}"
        bound = ', "lower_bound": null' * self.with_bounds
        known = f'"length": null, "moves": null{bound}{self.reason(f"invalid: {message}")}'
        return f'{{"board": {json_text(text)}, {known}'

    def reason(self, text: str) -> str:
        return f', "reason": {json_text(text)}'

    def rows(
        self,
        boards: core.change.BoardArray,
        answers: core.change.Answers,
        rows: range,
        tails: list[str],
        why: Callable[[int, int], str],
    ) -> str:
        """`why` says why the board at a place has this length, which is negative."""
        style = (self.as_json, self.with_bounds, self.notation)
        return core.change.write_rows(
            boards,
            answers,
            rows.start,
            rows.stop,
            tails,
            *style,
            lambda *row: self.reason(why(*row)),
        )


def _csv_field(text: str) -> str:
    """A ' keeps a spreadsheet from running a user's text as a formula."""
    if not _NEEDS_CARE.search(text):
        return text
    indent = len(text) - len(text.lstrip())
    rest, inner_formulas = _INNER_FORMULA.subn("'", text[indent:])
    text = ("'" if _FORMULA.match(text) else "") + text[:indent] + rest
    if inner_formulas or _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


class Output:
    """Takes whole rows. In a file of our `own`, a failed write leaves whole rows too."""

    def __init__(self, file: Any, encoding: str, *, own: bool = False) -> None:
        self._file = file
        self._encoder = codecs.getincrementalencoder(encoding)()
        self._own = own
        self._size = self._synced = 0
        self._next_sync = time.monotonic() + _SYNC_SECONDS
        is_binary = isinstance(file, (io.RawIOBase, io.BufferedIOBase))
        is_binary |= "b" in str(getattr(file, "mode", ""))
        self._takes_text = not is_binary or isinstance(
            file, (codecs.StreamWriter, codecs.StreamReaderWriter)
        )

    def write(self, text: str) -> None:
        if self._takes_text:
            self._file.write(text)
        else:
            self._write_bytes(text)
        if hasattr(self._file, "flush"):
            self._file.flush()

    def sync(self) -> bool:
        """Now and then, has the system write the latest rows out, in case the machine fails."""
        if not self._own or time.monotonic() < self._next_sync:
            return False
        unsynced, self._synced = self._size - self._synced, self._size
        self._next_sync = time.monotonic() + _SYNC_SECONDS
        if 0 < unsynced <= _MOST_BYTES_SYNCED:
            os.fsync(self._file.fileno())
        return 0 < unsynced <= _MOST_BYTES_SYNCED

    def _write_bytes(self, text: str) -> None:
        try:
            data = memoryview(self._encoder.encode(text))
        except UnicodeEncodeError as error:
            raise InputError(
                f"the output's encoding cannot hold {show(text[error.start])}; write it as utf-8"
            ) from None
        try:
            written = 0
            while written < len(data):
                written += self._file.write(data[written:]) or 0
        except OSError:
            if self._own:
                with contextlib.suppress(OSError):
                    self._file.truncate(self._size)
            raise
        self._size += len(data)
