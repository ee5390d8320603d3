"""Text from a file or a pipe, without waiting past a deadline."""

import codecs
import contextlib
import io
import math
import os
import stat
import sys
import time
from collections.abc import Iterator
from typing import IO, Any

from coinsolve._checks import show
from coinsolve._errors import InputError
from coinsolve._imports import late_import

PathOrFile = str | os.PathLike[str] | IO[Any]

_READ_BYTES = 1 << 18
_HEAD_BYTES = 1 << 12
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "cp1252"]
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")


def checked_encoding(encoding: str, name: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"{name} must be one such as utf-8 or cp1252, not {show(encoding)}"
        ) from None
    return encoding


def as_path(file: object, name: str, method: str) -> str | None:
    """None for an open file, which has the method."""
    if isinstance(file, (str, bytes, os.PathLike)):
        return os.fsdecode(file)
    if not hasattr(file, method):
        raise InputError(f"{name} must be a path or an open file, not {show(file)}")
    return None


@contextlib.contextmanager
def open_source(source: PathOrFile, encoding: str | None) -> Iterator["Source"]:
    if encoding is not None:
        checked_encoding(encoding, "the encoding")
    if (path := as_path(source, "the source", "read")) is None:
        yield Source(source, encoding)
        return
    # Opening a named pipe would wait for its writer, whatever the timeout.
    at_once = os.O_NONBLOCK if sys.platform == "linux" else 0
    with open(path, "rb", 0, opener=lambda name, flags: os.open(name, flags | at_once)) as file:
        yield Source(file, encoding)


class Source:
    def __init__(self, stream: Any, encoding: str | None) -> None:
        self.is_stream = not _is_all_there(stream)
        if self.is_stream and isinstance(stream, io.TextIOWrapper):
            # Only its bytes can be read as they come. This is refused if it holds text back.
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding=stream.encoding, errors=stream.errors)
                stream, encoding = stream.buffer, encoding or stream.encoding
        self._stream = stream
        self._encoding = encoding
        self._is_file = isinstance(getattr(stream, "raw", stream), io.FileIO)
        self._head = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self.ended = False

    def bytes_left(self) -> int:
        """0 where there is no telling."""
        if self.is_stream or not self._is_file:
            return 0
        return max(0, os.fstat(self._stream.fileno()).st_size - int(self._stream.tell()))

    def read(self, patience: float) -> str | None:
        """More text, with its line ends as \\n. None if nothing came within so many seconds."""
        if self.is_stream and self._is_file and not _wait(self._stream.fileno(), patience):
            return None
        try:
            data = getattr(self._stream, "read1", self._stream.read)(_READ_BYTES)
            self.ended = data is not None and not data
            text = data if isinstance(data, str) else self._decode(data or b"")
        except OSError as error:
            error.filename = error.filename or getattr(self._stream, "name", "the input")
            raise
        except UnicodeError as error:
            raise InputError(f"the input is not in its encoding: {error}") from None
        return self._newlines.decode(text, self.ended)

    def _decode(self, data: bytes) -> str:
        if not self._decoder:
            data = self._head = self._head + data
            has_line = b"\n" in data and not (_may_be_wide(data) and len(data) % 2)
            if not (self.ended or has_line or len(data) >= _HEAD_BYTES):
                return ""
            if data.startswith(_ARCHIVES):
                raise InputError(
                    "this is a workbook or an archive; save the boards as CSV or plain text"
                )
            if self._encoding:
                self._decoder = codecs.getincrementaldecoder(self._encoding)("coinsolve-no-text")
            else:
                self._decoder = _decoder_for(data[:_HEAD_BYTES])
        return self._decoder.decode(data, self.ended)


def _is_all_there(stream: Any) -> bool:
    if not (hasattr(stream, "seekable") and stream.seekable()):
        return False
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)  # on Windows, pipes claim to seek
    except (AttributeError, OSError):
        return True


def _may_be_wide(head: bytes) -> bool:
    """Digits in UTF-16 or UTF-32 have zero bytes. Other files are spared a slow import."""
    return b"\0" in (head[:4] if head[:4].isascii() else head)


def _decoder_for(head: bytes) -> codecs.IncrementalDecoder:
    if _may_be_wide(head):
        with late_import:
            import charset_normalizer

        whole_lines = head[: (head.rfind(b"\n") | 1) + 1] or head
        whole_lines += b"\0\0" * head.startswith(b"\0\0", len(whole_lines))
        # Any threshold of messiness would turn away some rows of numbers.
        found = charset_normalizer.from_bytes(
            whole_lines, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        ).best()
        if found and found.encoding.startswith(("utf_16", "utf_32")):
            return codecs.getincrementaldecoder(found.encoding)("replace")
    return codecs.getincrementaldecoder("utf-8")("coinsolve-cp1252")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """A file's first accent may come long after its head, and joined files mix both encodings."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def _as_no_text(error: UnicodeError) -> tuple[str, int]:
    """The line is then refused by its number, in its turn."""
    assert isinstance(error, UnicodeDecodeError)
    return "\0", error.end


codecs.register_error("coinsolve-cp1252", _as_cp1252)
codecs.register_error("coinsolve-no-text", _as_no_text)

if sys.platform == "win32":

    def _wait(pipe: int, patience: float) -> bool:
        import _winapi
        import msvcrt

        deadline = time.monotonic() + patience
        with contextlib.suppress(OSError):  # a console, or a pipe at its end
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0]:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(0.005)
        return True

else:

    def _wait(pipe: int, patience: float) -> bool:
        with late_import:
            import selectors

        # Linux's epoll refuses some devices, and poll on macOS refuses terminals.
        kind = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector
        with kind() as selector:
            selector.register(pipe, selectors.EVENT_READ)
            return bool(selector.select(None if patience > 1e6 else patience))
