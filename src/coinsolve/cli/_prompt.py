"""Asks a player for a line."""

import re
import sys
from collections.abc import Callable, Container

from coinsolve.cli._output import say

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}  # by the last byte that they send
_UNFINISHED_ESCAPE = re.compile(r"\x1b(O|\[[0-9;]*)?")
_ERASE = ("\x7f", "\b")
_END_OF_INPUT = ("", "\x04")


class Quit(Exception):
    """The player has left."""


def ask(
    prompt: str, help_text: str, moves: Container[str] = (), read: Callable[[str], str] = input
) -> str:
    """The next line that is not blank, in small letters. Handles `help`, `quit` and its end.

    A line among `moves` is never taken for a command.
    """
    while True:
        try:
            line = read(prompt).strip().lower()
        except EOFError:
            print()
            raise Quit from None
        if not sys.stdin.isatty():
            print(line)
        if line in moves:
            return line
        if line in ("quit", "q", "exit"):
            raise Quit
        if line in ("help", "?"):
            say(help_text)
        elif line:
            return line


def input_or_arrow(prompt: str) -> str:
    """Like `input`, but on a Unix terminal an arrow key gives its word, such as `up`.

    The macros of `readline` could do this, but they stall where Python is built with libedit.
    """
    if sys.platform == "win32" or not sys.stdin.isatty():
        return input(prompt)
    import termios

    usual, unbuffered = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    unbuffered[3] &= ~(termios.ICANON | termios.ECHO)
    unbuffered[6][termios.VMIN] = 1
    unbuffered[6][termios.VTIME] = 0
    try:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, unbuffered)
        _echo(prompt)
        return _read_line()
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, usual)


def _read_line() -> str:
    line = ""
    while (key := _read_key()) != "\n":
        if key in _END_OF_INPUT:
            raise EOFError
        if key in _ERASE and line:
            line = line[:-1]
            _echo("\b \b")
        elif len(key) > 2 and key[-1] in _ARROWS and not line:
            line = _ARROWS[key[-1]]
            _echo(line)
            break
        elif key.isprintable():
            line += key
            _echo(key)
    _echo("\n")
    return line


def _read_key() -> str:
    """One character, or one whole escape sequence."""
    key = sys.stdin.read(1)
    while _UNFINISHED_ESCAPE.fullmatch(key) and (more := sys.stdin.read(1)):
        key += more
    return key


def _echo(text: str) -> None:
    print(text, end="", flush=True)
