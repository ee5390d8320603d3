"""The lines that have arrived, and their fields."""

import csv
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from coinsolve._checks import MAX_TEXT
from coinsolve._engine import Call
from coinsolve._errors import InputError
from coinsolve.change._files._source import Source

DELIMITERS = "\t;,|"

_NOT_TEXT = re.compile("[\x00-\x08]")
_LONGEST_LINE_BYTES = 4 * MAX_TEXT


class Starved(Exception):
    """The next line has not arrived."""


class BadLine(InputError):
    """Its message names the line."""


class Record(NamedTuple):
    line: int
    fields: list[str]

    def is_blank(self) -> bool:
        return not "".join(self.fields).strip(DELIMITERS).strip()


class Lines:
    """`text` is UTF-8, and `place` is the offset and the number of the next line in it.

    A reader may set `place` back to where it has been since the last `fill`.
    """

    def __init__(self, source: Source, call: Call) -> None:
        self.source = source
        self.text = b""
        self.place = 0, 1
        self.ended = False
        self.cut_short = False  # by the timeout
        self._call = call
        self._within_long_line = False
        self._bytes_dropped = 0

    def bytes_taken(self) -> int:
        return self._bytes_dropped + self.place[0]

    def bytes_left(self) -> int:
        return len(self.text) - self.place[0] + self.source.bytes_left()

    def fill(self, patience: float = math.inf) -> bool:
        """Drops the lines before `place`, and adds what comes within so many seconds."""
        left = self._call.seconds_left()
        more = None if self.is_overdue() else self.source.read(min(patience, left))
        if more is None:
            self.ended = self.cut_short = self.ended or patience >= left
            return False
        if self._within_long_line:
            _, end, more = more.partition("\n")
            self._within_long_line = not end
        offset, number = self.place
        self.text = self.text[offset:] + more.encode("utf-8", "backslashreplace")
        self.place = 0, number
        self._bytes_dropped += offset
        self.ended = self.source.ended
        if self.ended:
            self.text = self.text.removesuffix(b"\x1a")  # old tools end a file with Ctrl-Z
        unfinished = len(self.text) - 1 - self.text.rfind(b"\n")
        if unfinished and (self.ended or unfinished > _LONGEST_LINE_BYTES):
            self._within_long_line = True
            self.text += b"\n"
        return True

    def is_overdue(self) -> bool:
        """Whether the reading must end here."""
        if not self._call.is_past_grace():
            return False
        self.ended = self.cut_short = True
        return True

    def next(self) -> str | None:
        """None at the end. A BadLine is raised once, and then lies behind."""
        offset, number = self.place
        end = self.text.find(b"\n", offset)
        if end < 0:
            if self.ended:
                return None
            raise Starved
        self.place = end + 1, number + 1
        line = self.text[offset:end].decode()
        if len(line) > MAX_TEXT:
            raise BadLine(f"line {number} is longer than the limit of {MAX_TEXT:,} characters")
        if _NOT_TEXT.search(line):
            raise BadLine(
                f"line {number} is not text; save the boards as CSV or plain text, "
                "or name their --encoding"
            )
        return line.removeprefix("\ufeff")

    def skip_to(self, number: int) -> None:
        """The lines before it must have arrived."""
        offset, line = self.place
        for _ in range(number - line):
            offset = self.text.index(b"\n", offset) + 1
        self.place = offset, number

    def fields(self, line: str, delimiter: str) -> list[str]:
        """Splits the line just taken. A quoted field may take more lines."""
        if '"' not in line:
            return [field.lstrip(" ") for field in line.split(delimiter)]

        def all_lines() -> Iterator[str]:
            yield line + "\n"
            while (more := self.next()) is not None:
                yield more + "\n"

        after_first = self.place
        try:
            # Strict, or a quote that is never closed would swallow the rows after it.
            reader = csv.reader(
                all_lines(), delimiter=delimiter, skipinitialspace=True, strict=True
            )
            return next(reader)
        except (csv.Error, BadLine) as error:
            self.place = after_first
            number = after_first[1] - 1
            raise BadLine(f"line {number}: the quotes do not pair up ({error})") from None


def split_line(line: str, delimiter: str) -> list[str]:
    """The fields of one line, however its quotes lie."""
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
