"""Reads the boards of a batch file."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coinsolve._errors import InputError
from coinsolve.change import Board
from coinsolve.change._board import Target, goal_for
from coinsolve.change._notation import MAX_CELLS, TOO_MANY_CELLS, USUAL_ROWS
from coinsolve.cli.change._cells import cells_within, has_gap, used_columns, without_decimal_commas
from coinsolve.cli.change._layout import tell_layout
from coinsolve.cli.change._records import Record, peek, read_sheet


class Entry(NamedTuple):
    board: Board
    extras: Sequence[str]  # one for each of the file's other columns


class BatchFile:
    def __init__(
        self,
        lines: Iterator[str],
        layout: str | None,
        rows: int | None,
        cols: int | None,
        target: Target,
    ) -> None:
        sheet = read_sheet(lines, board_header=layout in (None, "column"))
        sample, self._records = peek(sheet.records)
        self._decimal_commas = sheet.delimiter != ","
        sample = [Record(record.line, self._numbers(record.fields)) for record in sample]
        self._layout = tell_layout(sheet, sample, layout)
        self._rows, self._cols, self._target = rows, cols, target
        self._one_shape = layout == "cells"

        filled = [record.fields for record in sample if not record.is_blank()]
        self._used_columns = used_columns(filled)
        named = self._layout.board_columns
        whole_boards = len(named) == 1 or len(filled) == 1 or "/" in "".join(map("".join, filled))
        self._is_guess = not (layout or rows or cols or isinstance(target, Board) or whole_boards)

        self.title_lines = sheet.titles[:-1] if len(named) > 1 else sheet.titles
        self.extra_columns = list(self._layout.extra_columns.values())

    def entries(self) -> Iterator[Entry]:
        for blank, run in itertools.groupby(self._records, Record.is_blank):
            if not blank and self._layout.grids:
                yield self._entry(list(itertools.islice(run, MAX_CELLS + 1)))
            elif not blank:
                yield from (self._entry([record]) for record in run)

    def _entry(self, records: list[Record]) -> Entry:
        fields, layout = records[0].fields, self._layout
        try:
            if layout.grids:
                return Entry(self._parse(self._grid_text(records)), ())
            if layout.extra_columns or len(layout.board_columns) > 1:
                return self._read_columns(fields)
            return Entry(self._parse(self._line_text(self._numbers(fields))), ())
        except InputError as error:
            place = f"line {records[0].line}"
            if layout.grids:
                place += f" to line {records[-1].line}, read as one grid (see --layout)"
            elif self._is_guess and not layout.board_columns:
                place += ", read as one board (see --layout; a blank row ends a grid)"
            raise InputError(f"{place}: {error}") from None

    def _numbers(self, fields: list[str]) -> list[str]:
        return without_decimal_commas(fields) if self._decimal_commas else fields

    def _grid_text(self, records: list[Record]) -> str:
        if len(records) > MAX_CELLS:
            raise InputError(f"{TOO_MANY_CELLS}; part the grids by blank lines")
        rows = [self._numbers(record.fields) for record in records]
        columns = used_columns(rows)
        return "\n".join(" ".join(cells_within(fields, columns)) for fields in rows)

    def _line_text(self, fields: list[str]) -> str:
        if has_gap(fields) or "/" in "".join(fields):
            return ",".join(fields).strip(", \t")
        return " ".join(cells_within(fields, self._used_columns))

    def _read_columns(self, fields: list[str]) -> Entry:
        by_place = dict(enumerate(fields))
        cells = self._numbers([by_place.pop(place, "") for place in self._layout.board_columns])
        extras = [by_place.pop(place, "") for place in self._layout.extra_columns]
        if stray := [place for place, text in by_place.items() if text.strip()]:
            raise InputError(
                f"column {stray[0] + 1} has no name in the header; "
                "name it, or put quotes around a field that holds the separator"
            )
        text = cells[0] if len(cells) == 1 else " ".join(cells_within(cells, range(len(cells))))
        return Entry(self._parse(text), extras)

    def _parse(self, text: str) -> Board:
        rows, cols = self._rows, self._cols
        if isinstance(self._target, Board) and not (rows or cols or "/" in text or "\n" in text):
            rows, cols = self._target.rows, self._target.cols
        board = Board.parse(text, rows=rows, cols=cols)
        # A board that lost a cell, or one row of a grid, would pass for one row, and as solved.
        if board.rows == 1 and "/" not in text and self._is_guess:
            sizes = ", ".join(map(str, sorted(USUAL_ROWS)))
            raise InputError(
                f"{board.cols} cells could be a board of one row or part of a larger one, as flat "
                f"boards have {sizes}; pass --layout, --rows or --cols, or end the row with /"
            )
        if self._one_shape:
            self._rows, self._cols = board.rows, board.cols
        goal_for(board, self._target)
        return board
