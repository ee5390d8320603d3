"""Text from a file or a pipe, a piece at a time, without waiting past the timeout."""

import codecs
import contextlib
import io
import os
import selectors
import stat
import sys
import time
from collections.abc import Iterator
from typing import IO, Any

import charset_normalizer

from coinsolve._call import Call
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._saving import naming
from coinsolve.change._results import Tally

PIECE = 1 << 17  # bytes
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le"]
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_PAUSE_SECONDS = 0.005  # a pipe that is silent for so long has its rows answered

# Bytes that are no text become a lone surrogate, which spoils only their own row.
codecs.register_error("coinsolve", lambda error: ("\udcff", error.end))


def open_at_once(path: str) -> IO[bytes]:
    """Opening a named pipe would wait for its writer, whatever the timeout."""
    at_once = os.O_NONBLOCK if sys.platform == "linux" else 0
    return open(path, "rb", 0, opener=lambda name, flags: os.open(name, flags | at_once))


class Text:
    """Its `pieces` may end anywhere. Every line end in them is \\n."""

    def __init__(self, file: Any, encoding: str | None, piece: int, call: Call) -> None:
        self.size = _size_of(file)  # None for a pipe
        if self.size is None and isinstance(file, io.TextIOWrapper):
            # Only its bytes can be read as they come. This is refused if it holds text back.
            with contextlib.suppress(io.UnsupportedOperation):
                file.reconfigure(encoding=file.encoding, errors=file.errors)
                file, encoding = file.buffer, encoding or file.encoding
        self.has_ended, self.size_read = False, 0
        self.pieces = self._decoded(encoding)
        self._file, self._piece, self._call = file, piece, call
        self._may_stall = self.size is None and isinstance(getattr(file, "raw", file), io.FileIO)

    def check_time(self, has_waited: bool = False) -> None:
        if has_waited or self._call.is_past_grace():
            message = "the timeout passed, and the input was not read"
            raise SearchLimitError(message, limit="time", partial=Tally())

    def _decoded(self, encoding: str | None) -> Iterator[str]:
        data, decoder = self._gather(), None
        if isinstance(data, bytes):
            while not (self.has_ended or b"\n" in data or len(data) >= PIECE):
                data += self._gather()
            if data.startswith(_ARCHIVES):
                raise InputError("this is a workbook or an archive; save the boards as CSV or text")
            encoding = encoding or _encoding_of(data[:PIECE], self.has_ended and len(data) <= PIECE)
            decoder = codecs.getincrementaldecoder(encoding)("coinsolve")
        lines = io.IncrementalNewlineDecoder(decoder, translate=True)
        while True:
            try:
                text = lines.decode(data, self.has_ended)
            except UnicodeError as error:  # the lack of a byte-order mark
                raise InputError(f"line 1: {error}; pass another --encoding") from None
            yield text.replace("\ufeff", "").removesuffix("\x1a")  # with which old tools end a file
            if self.has_ended:
                return
            data = self._gather()

    def _gather(self) -> Any:
        data = self._read()
        while not self.has_ended and len(data) < self._piece and self._has_more(_PAUSE_SECONDS):
            data += self._read()
        return data

    def _has_more(self, seconds: float) -> bool:
        return _wait(self._file.fileno(), seconds) if self._may_stall else self.size is not None

    def _read(self) -> Any:
        self.check_time(self._may_stall and not self._has_more(self._call.seconds_left()))
        with naming(getattr(self._file, "name", "the input")):
            data = getattr(self._file, "read1", self._file.read)(self._piece)
        self.has_ended = data is not None and not data
        self.size_read += len(data or "")
        return b"" if data is None else data


def _encoding_of(head: bytes, is_whole: bool) -> str:
    is_wide = 50 * head.count(0) > len(head)
    if not is_whole:  # it may end within a character
        head = head[: len(head) // 4 * 4] if is_wide else head.rstrip(bytes(range(0x80, 0x100)))
    encodings = ["utf_8", "cp1252", *_WIDE_ENCODINGS * is_wide]
    found = charset_normalizer.from_bytes(head, cp_isolation=encodings, threshold=1e9).best()
    return found.encoding if found else "utf-8"


def _size_of(file: Any) -> int | None:
    """What is left to read, if it is all there."""
    with contextlib.suppress(AttributeError, OSError):
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):  # on Windows, pipes claim to seek
            return None
    with contextlib.suppress(AttributeError, OSError):
        here, end = file.tell(), file.seek(0, os.SEEK_END)
        return int(end - file.seek(here))
    return None


def _wait(pipe: int, seconds: float) -> bool:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        deadline = time.monotonic() + seconds
        with contextlib.suppress(OSError):  # a console, or a pipe at its end
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0]:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(_PAUSE_SECONDS)
        return True
    # Linux's epoll refuses some devices, and poll on macOS refuses terminals.
    with selectors.PollSelector() if sys.platform == "linux" else selectors.SelectSelector() as it:
        it.register(pipe, selectors.EVENT_READ)
        return bool(it.select(None if seconds > 1e6 else seconds))
