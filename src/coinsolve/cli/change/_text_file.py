"""Reads the lines of a file as editors and spreadsheets save them."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator
from typing import BinaryIO

from coinsolve._checks import MAX_TEXT
from coinsolve._errors import InputError

_BLOCK = 1 << 14
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = re.compile("[\x00-\x08]")


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line with its line feed. Bytes that are not UTF-8 are taken as Windows-1252."""
    head = stream.read(4)
    if head in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0") or head.startswith(b"\x1f\x8b"):
        raise InputError("this is a workbook or an archive; save the boards as CSV or plain text")
    encoding = _encoding(head)
    errors = "coinsolve-windows" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    blocks = itertools.chain([head], iter(lambda: stream.read(_BLOCK), b""), [b""])
    number, unfinished = 1, ""
    for block in blocks:
        *lines, unfinished = (unfinished + decoder.decode(block, not block)).split("\n")
        for line in lines:
            yield _checked(line, number)
            number += 1
        _checked(unfinished, number)
    # Old tools end a file with Ctrl-Z.
    if last := unfinished.removesuffix("\x1a"):
        yield _checked(last, number)


def _checked(line: str, number: int) -> str:
    if len(line) > MAX_TEXT:
        raise InputError(f"line {number} is longer than the limit of {MAX_TEXT:,} characters")
    if _NOT_TEXT.search(line):
        raise InputError(f"line {number} is not text; save the boards as CSV or plain text")
    return line.removeprefix("\ufeff") + "\n"


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if 0 in head[1::2]:
        return "utf-16-le"
    return "utf-16-be" if 0 in head[::2] else "utf-8"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("coinsolve-windows", _as_windows)
