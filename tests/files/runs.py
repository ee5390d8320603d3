"""Runs `solve_file` on text, and gathers all that it says."""

import csv
import io
import warnings
from typing import NamedTuple

from coinsolve import InputError, change


class Run(NamedTuple):
    out: str
    notes: list[str]
    error: str | None

    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))

    def column(self, name):
        return [row[name] for row in self.rows()]


def run_file(data, **keywords):
    data = data.encode() if isinstance(data, str) else data
    source = io.BytesIO(data) if isinstance(data, bytes) else data
    output, error = io.StringIO(), None
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            change.solve_file(source, output, threads=1, **keywords)
        except InputError as raised:
            error = str(raised)
    return Run(output.getvalue(), [str(note.message) for note in notes], error)
