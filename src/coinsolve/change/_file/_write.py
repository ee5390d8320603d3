"""Writes rows of results, as CSV or as a JSON object a line."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from json.encoder import encode_basestring_ascii as json_text
from typing import Any

from coinsolve._checks import PathOrFile, as_path, show
from coinsolve._errors import InputError
from coinsolve.change._file._rows import Block
from coinsolve.change._notation import Notation

_OTHER_FORMATS = (
    r"\.(gz|bz2|xz|zst|lz4|zip|7z|tar|tgz|tsv|tab|xls[xmb]?|ods|parquet|pq|feather|arrow|orc|avro"
    r"|np[yz]|h5|hdf5?|pkl|pickle|db|sqlite3?|mat|rds|xml|html?|ya?ml|toml|pdf|docx?)$"
)
_SIGNED_NUMBER = r"[+-][0-9.,]+(?:[eE][+-]?[0-9]+)?%?"
_FORMULA = rf"[\t\r]|\s*(?!{_SIGNED_NUMBER}\Z)[=+@-]"
# A spreadsheet that parts fields at semicolons or tabs starts a cell there, whatever our quotes.
_INNER_FORMULA = rf'(?<=[;\t])(?=[ "]*(?!{_SIGNED_NUMBER}(?:[;\t]|\Z))[=+@-])|(?<=\n)(?= *=)'
_NEEDS_CARE = re.compile('[",\r\n\t=+@-]')


@dataclass(frozen=True)
class Format:
    """The keywords of `solve_file` that decide how a row reads."""

    json: bool = False
    approximate: bool = False
    moves: bool = True
    notation: Notation = "cell"
    output_encoding: str = "utf-8"


def is_for_json(output: PathOrFile) -> bool:
    """Whether the output's name asks for JSON. One that promises a third format is refused."""
    name = (as_path(output, "the output", "write") or "").lower()
    if other := re.search(_OTHER_FORMATS, name):
        raise InputError(
            f"results are CSV or JSON lines, so the output cannot end in {other[0]}; "
            "name it .csv or .jsonl"
        )
    return name.endswith((".json", ".jsonl", ".ndjson"))


class Table:
    """The text of the results. Carried columns get names unlike ours, and unlike each other."""

    def __init__(self, form: Format, names: Sequence[str]) -> None:
        own = ["board", "length", "moves", *["lower_bound"] * form.approximate]
        taken = dict.fromkeys(reserved := [*own, "reason"])
        for name in names:
            column = first_choice = f"input_{name}" if name.lower() in reserved else name
            copies = 1
            while column in taken:
                copies += 1
                column = f"{first_choice}_{copies}"
            taken[column] = None
        self.form = form
        self._columns = [*taken][len(reserved) :]
        self.header = "" if form.json else ",".join(map(_csv_field, own + self._columns)) + "\n"

    def tails(self, block: Block) -> list[str]:
        """What follows the engine's part of each row. For a bad row, it is the whole row."""
        parts: list[Any] = []
        for name, values in zip(self._columns, block.carried, strict=True):
            if self.form.json:
                parts += repeat(f", {json_text(name)}: "), map(json_text, values)
            else:
                needs_care = _NEEDS_CARE.search("".join(values))
                parts += repeat(","), map(_csv_field, values) if needs_care else values
        tails = ["}\n" if self.form.json else "\n"] * len(block.lines)
        if parts:
            tails = [*map("".join, zip(*parts, tails, strict=False))]
        for at, (text, cause) in block.faults.items():
            board = f'{{"board": {json_text(text)}' if self.form.json else _csv_field(text)
            reason = f"invalid: line {block.lines[at]}: {cause}"
            tails[at] = board + self.unsolved("invalid", None, reason) + tails[at]
        return tails

    def unsolved(self, kind: str, bound: int | None, reason: str) -> str:
        """The engine's columns, past the board, for a row that has no solution."""
        if not self.form.json:
            return f",{kind}," + f",{'' if bound is None else bound}" * self.form.approximate
        bounds = {"lower_bound": bound} if self.form.approximate or bound is not None else {}
        return ", " + json.dumps({"length": None, "moves": None, **bounds, "reason": reason})[1:-1]


def _csv_field(text: str) -> str:
    """A ' keeps a spreadsheet from running a user's text as a formula."""
    if not _NEEDS_CARE.search(text):
        return text
    indent = len(text) - len(text.lstrip())
    rest, inner_formulas = re.subn(_INNER_FORMULA, "'", text[indent:])
    text = ("'" if re.match(_FORMULA, text) else "") + text[:indent] + rest
    if inner_formulas or re.search('[",\r\n]', text):
        return '"' + text.replace('"', '""') + '"'
    return text


def whole_rows(lines: Iterable[str]) -> Iterator[str]:
    """In CSV, a line break within quotes ends no row."""
    row = ""
    for line in lines:
        row += line
        if row.endswith("\n") and (row.startswith('{"') or row.count('"') % 2 == 0):
            yield row
            row = ""


class Output:
    """An open file of text or of bytes, which takes whole rows."""

    def __init__(self, file: Any, encoding: str) -> None:
        self._file = file
        self._encoding = encoding
        self._encoder = codecs.getincrementalencoder(encoding)()
        is_binary = isinstance(file, (io.RawIOBase, io.BufferedIOBase))
        is_binary |= "b" in str(getattr(file, "mode", ""))
        encodes = isinstance(file, (codecs.StreamWriter, codecs.StreamReaderWriter))
        self._takes_text = encodes or not is_binary

    def write(self, text: str) -> None:
        if self._takes_text:
            self._file.write(text)
        else:
            data = memoryview(self._encode(text))
            while data:
                data = data[self._file.write(data) or 0 :]
        if hasattr(self._file, "flush"):
            self._file.flush()

    def cover(self, block: Block, tails: list[str], rows: range) -> None:
        """Hears of the input whose rows are written next."""

    def sync(self) -> None:
        """Called now and then."""

    def _encode(self, text: str) -> bytes:
        try:
            return self._encoder.encode(text)
        except UnicodeEncodeError as error:
            cause = f"{self._encoding} cannot hold {show(text[error.start])}"
            raise InputError(f"the output's encoding {cause}; write it as utf-8") from None
