"""Text from a file or a pipe, a piece at a time, without waiting past the timeout."""

import codecs
import contextlib
import io
import os
import stat
import sys
import time
from collections.abc import Iterator
from typing import Any

from coinsolve._call import Call
from coinsolve._checks import PathOrFile, as_path
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._saving import naming

PIECE = 1 << 18  # bytes
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le"]
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_PAUSE_SECONDS = 0.005  # a pipe that is silent for so long has its rows answered

# Bytes that are no text become a lone surrogate, which spoils only their own row.
codecs.register_error("coinsolve", lambda error: ("\udcff", error.end))


@contextlib.contextmanager
def open_text(source: PathOrFile, encoding: str | None, piece: int, call: Call) -> Iterator["Text"]:
    if (path := as_path(source, "the source", "read")) is None:
        yield Text(source, encoding, piece, call)
        return
    # Opening a named pipe would wait for its writer, whatever the timeout.
    at_once = os.O_NONBLOCK if sys.platform == "linux" else 0
    with open(path, "rb", 0, opener=lambda name, flags: os.open(name, flags | at_once)) as file:
        yield Text(file, encoding, piece, call)


class Text:
    """An iterator over pieces that may end anywhere. Every line end in them is \\n."""

    def __init__(self, file: Any, encoding: str | None, piece: int, call: Call) -> None:
        self.size = _size_of(file)  # None for a pipe
        if self.size is None and isinstance(file, io.TextIOWrapper):
            # Only its bytes can be read as they come. This is refused if it holds text back.
            with contextlib.suppress(io.UnsupportedOperation):
                file.reconfigure(encoding=file.encoding, errors=file.errors)
                file, encoding = file.buffer, encoding or file.encoding
        self.has_ended = False
        self.size_read = 0
        self._file = file
        self._encoding = encoding
        self._piece = piece
        self._call = call
        self._may_stall = self.size is None and isinstance(getattr(file, "raw", file), io.FileIO)
        self._decoder: codecs.IncrementalDecoder | None = None
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        if self.has_ended:
            raise StopIteration
        data = self._read(self._call.seconds_left())
        while not self.has_ended and len(data) < self._piece and self._has_more(_PAUSE_SECONDS):
            data += self._read(0)
        text = data if isinstance(data, str) else self._decode(data)
        text = self._newlines.decode(text, self.has_ended).replace("\ufeff", "")
        return text.removesuffix("\x1a")  # with which old tools end a file

    def check_time(self, has_waited: bool = False) -> None:
        if has_waited or self._call.is_past_grace():
            raise SearchLimitError("the timeout passed, and the input was not read", limit="time")

    def _has_more(self, seconds: float) -> bool:
        return _wait(self._file.fileno(), seconds) if self._may_stall else self.size is not None

    def _read(self, seconds: float) -> Any:
        self.check_time(has_waited=self._may_stall and not self._has_more(seconds))
        with naming(getattr(self._file, "name", "the input")):
            data = getattr(self._file, "read1", self._file.read)(self._piece)
        self.has_ended = data is not None and not data
        self.size_read += len(data or "")
        return b"" if data is None else data

    def _decode(self, data: bytes) -> str:
        if self._decoder is None:
            while not (self.has_ended or b"\n" in data or len(data) >= PIECE):
                data += self._read(self._call.seconds_left())
            if data.startswith(_ARCHIVES):
                raise InputError("this is a workbook or an archive; save the boards as CSV or text")
            encoding = self._encoding or _encoding_of(data)
            self._decoder = codecs.getincrementaldecoder(encoding)("coinsolve")
        try:
            return self._decoder.decode(data, self.has_ended)
        except UnicodeError as error:  # the lack of a byte-order mark
            raise InputError(f"line 1: {error}; pass another --encoding") from None


def _encoding_of(head: bytes) -> str:
    import charset_normalizer

    if len(head) >= PIECE:
        head = head[:PIECE].rstrip(bytes(range(0x80, 0x100)))  # it may end within a character
    encodings = ["utf_8", "cp1252", *(_WIDE_ENCODINGS if 50 * head.count(0) > len(head) else [])]
    found = charset_normalizer.from_bytes(head, cp_isolation=encodings, threshold=1e9).best()
    return found.encoding if found else "utf-8"


def _size_of(file: Any) -> int | None:
    """What is left to read, if it is all there."""
    with contextlib.suppress(AttributeError, OSError):
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):  # on Windows, pipes claim to seek
            return None
    try:
        here, end = file.tell(), file.seek(0, os.SEEK_END)
        return int(end - file.seek(here))
    except (AttributeError, OSError):
        return None


if sys.platform == "win32":

    def _wait(pipe: int, seconds: float) -> bool:
        import _winapi
        import msvcrt

        deadline = time.monotonic() + seconds
        with contextlib.suppress(OSError):  # a console, or a pipe at its end
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0]:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(_PAUSE_SECONDS)
        return True

else:

    def _wait(pipe: int, seconds: float) -> bool:
        import selectors

        # Linux's epoll refuses some devices, and poll on macOS refuses terminals.
        kind = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector
        with kind() as selector:
            selector.register(pipe, selectors.EVENT_READ)
            return bool(selector.select(None if seconds > 1e6 else seconds))
