"""The engine's parser is only a quicker way to what the Python parser makes of a row."""

import json
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinsolve import _core, change
from coinsolve.change._file._rows import _Reader
from tests.files.runs import run_file
from tests.fuzzing import ROUNDS, mutants

GOAL = "1 1 5 / 5 10 25 / 25 10 X"
BOARDS = change.deal(40, "2x1,2x5,2x10,2x25", 3, 3, seed=1).reshape(-1, 9).tolist()
ODD_CELLS = [
    *("", " ", "0", "X", "x", "_", "-", "00", "05", "5.0", "5.00", "5.5", "0.0", "7", "5 ", " 5"),
    *("5 5", "5X", "5/", "/", '"5"', "999999999", "2147483647", "2147483648", "5,0", "5 #", "#"),
    *("Q", "5c", "-1", "nan", "5.", "0.", "5.000", "(5)", "[5", "\x1f", "\x01", "%d", "\xa05"),
]
EXTRAS = st.text(' \t\n";,|=+-@#.7e\\\x7f\xe9\xa0\ufeff', max_size=4)


def slashed(cells):
    return " / ".join(" ".join(cells[at : at + 3]) for at in range(0, len(cells), 3))


# The header, and a row's fields from its cells and an extra.
FORMS = [
    ([], lambda cells, _: [slashed(cells)]),
    ([], lambda cells, _: [" ".join(cells)]),
    ([], lambda cells, _: cells),
    ([], lambda cells, _: ["", *cells, ""]),
    (["board"], lambda cells, _: [slashed(cells)]),
    (["id", "board"], lambda cells, extra: [extra, slashed(cells)]),
    (["board", "", "note"], lambda cells, extra: [" ".join(cells), "", extra]),
    (
        ["board", "goal"],
        lambda cells, extra: [slashed(cells), ["", "sorted", GOAL][len(extra) // 2]],
    ),
    (["note", *"ihgfedcba"], lambda cells, extra: [extra, *cells]),
]


@st.composite
def files(draw):
    header, fields_of = draw(st.sampled_from(FORMS))
    delimiter, gap = draw(st.sampled_from(",;\t|")), draw(st.sampled_from(["X", "0", ""]))
    rows = [header] if header else []
    for number in range(9):
        cells = [str(value or gap) for value in draw(st.sampled_from(BOARDS))]
        if number % 2:
            at = draw(st.integers(0, 9))
            cells[at : at + 1] = draw(st.lists(st.sampled_from(ODD_CELLS), max_size=2))
        fields = fields_of(cells, draw(EXTRAS))
        if draw(st.booleans()):
            fields = ['"' + field.replace('"', '""') + '"' for field in fields]
        rows.append(fields)
    return "".join(delimiter.join(fields) + "\n" for fields in rows)


def sound_files(count):
    boards = (BOARDS * 5)[:count]
    for header, fields_of in FORMS:
        rows = [fields_of([str(value or "X") for value in board], "-7.5") for board in boards]
        yield "".join(",".join(row) + "\n" for row in [header] * bool(header) + rows)
    for write in [
        lambda n, cells: slashed([*map(str, cells)]).replace(" / ", "\n") + "\n",
        lambda n, cells: f"{n}. {slashed([*map(str, cells)])}",
        lambda n, cells: json.dumps(cells),
        lambda n, cells: json.dumps({"n": n / 4, "board": [cells[:3], cells[3:6], cells[6:]]}),
        lambda n, cells: json.dumps({"board": cells, "goal": GOAL, "odd": n % 2 > 0 or None}),
        lambda n, cells: "236048517",
    ]:
        yield "".join(write(*numbered) + "\n" for numbered in enumerate(boards))


class DecliningParser:
    def __init__(self, *_):
        pass

    def parse(self, texts, *_):
        return [*range(len(texts))]


def assert_alike(data, **keywords):
    quick = run_file(data, keep_going=True, **keywords)
    with mock.patch.object(_core.change, "BoardParser", DecliningParser):
        slow = run_file(data, keep_going=True, **keywords)
    assert (slow.out, slow.error) == (quick.out, quick.error), data


@settings(max_examples=ROUNDS // 4)
@given(files(), st.sampled_from([{}, {"json": True}, {"target": GOAL}, {"gap": "X"}]))
def test_files_read_alike(text, keywords):
    assert_alike(text, **keywords)


def test_mutated_files_read_alike():
    for data in mutants([*sound_files(6)], ROUNDS // 2):
        assert_alike(data, json=len(data) % 2)


def test_odd_cells_read_alike():
    for header, fields_of in FORMS[:3] + FORMS[-1:]:
        rows = [header] * bool(header) + [fields_of([*map(str, BOARDS[0])], "a")] * 70
        for at, cell in ((at, cell) for at in (0, 2, 3, 8) for cell in ODD_CELLS):
            cells = [*map(str, BOARDS[0])]
            cells[at] = cell
            rows.append(fields_of(cells, "a"))
        assert_alike("".join(",".join(row) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("rows", "keywords"),
    [
        (["1 1 / 5 5 / 1 X", "1 1 5 5 1 X", "1 1 5 / 5 1 X", "1 1 / 5 5 1 X", ""], {}),
        (["1 2 3 / 4 5 6 / 7 8 9 / 10 X 11", "1 2 3 4 5 6 7 8 9 10 X 11"], {"target": "sorted"}),
        (["1 5 X /", "1 5 X", "1 5 X /"], {}),
        (["236048517", "304261758", "151051151", "304261759", "30426175x", "304261758"], {}),
        (["1/2/3/4/5/6/7/8/0", "123456780"], {}),
        (["1 5 X", "X 1 5"], {"rows": 1}),
        (["1 2 5 / 8 3 7 / 4 0 6", "1 2 5 / 8 3 7 / 4 9 6"], {"gap": 8, "target": "sorted"}),
    ],
)
def test_other_shapes_read_alike(rows, keywords):
    assert_alike("\n".join(rows) + "\n", **keywords)


@pytest.mark.parametrize("text", [*sound_files(200)], ids=lambda text: text[:20])
def test_plain_rows_never_reach_the_python_parser(text):
    with mock.patch.object(_Reader, "_read_slowly") as read_slowly:
        run = run_file(text)
    assert (len(run.rows()), read_slowly.call_count) == (200, 0)
