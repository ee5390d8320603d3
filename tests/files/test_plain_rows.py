"""The engine's parser and formatter do just what the Python reader and writer do."""

import itertools
import json
import random
from unittest import mock

import pytest
from coinsolve.change._files._choice import SAMPLE_LINES
from coinsolve.change._files._reader import Reader
from coinsolve.change._jobs._writer import RowFormat
from hypothesis import given, settings
from hypothesis import strategies as st

from coinsolve import _core, change
from tests.cases import SAMPLE
from tests.files.runs import python_alone, run_file
from tests.fuzzing import ROUNDS, SEED, mutants

GOAL = "1 1 5 / 5 10 25 / 25 10 X"
BOARDS = change.deal(40, "2x1,2x5,2x10,2x25", 3, 3, seed=1).reshape(-1, 9).tolist()
ODD_CELLS = [
    *("", " ", "0", "X", "x", "_", "-", "00", "05", "5.0", "5.00", "5.5", "0.0", "7", "5 ", " 5"),
    *("5 5", "5X", "5/", "/", '"5"', "999999999", "2147483647", "2147483648", "5,0", "5 #", "#"),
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
    for number in range(8):
        cells = [str(value or gap) for value in draw(st.sampled_from(BOARDS))]
        if number % 2:
            at = draw(st.integers(0, 9))
            cells[at : at + 1] = draw(st.lists(st.sampled_from(ODD_CELLS), max_size=2))
        fields = fields_of(cells, draw(EXTRAS))
        if draw(st.booleans()):
            fields = ['"' + field.replace('"', '""') + '"' for field in fields]
        rows.append(fields)
    return "".join(delimiter.join(fields) + "\n" for fields in rows)


def assert_alike(data, **keywords):
    quick = run_file(data, keep_going=True, **keywords)
    with python_alone():
        assert run_file(data, keep_going=True, **keywords) == quick, data


@settings(max_examples=ROUNDS // 4)
@given(
    files(),
    st.sampled_from(
        [
            {},
            {"json": True, "notation": "coin"},
            {"target": GOAL, "notation": "gap"},
            {"target": "sorted"},
        ]
    ),
)
def test_files_read_alike(text, keywords):
    assert_alike(text, **keywords)


def sound_files(rows):
    for header, fields_of in FORMS:
        fields = [
            fields_of([str(v or "X") for v in board], "-7.5") for board in (BOARDS * 5)[:rows]
        ]
        yield "".join(",".join(row) + "\n" for row in [header] * bool(header) + fields)


def test_mutated_files_read_alike():
    for data in mutants(list(sound_files(4)), ROUNDS // 2):
        assert_alike(data, json=len(data) % 2)


@pytest.mark.parametrize("cell", ODD_CELLS)
def test_odd_cells_read_alike(cell):
    for header, fields_of in FORMS[::2]:
        rows = [header] * bool(header)
        for at in (0, 2, 3, 8):
            cells = [str(value) for value in BOARDS[0]]
            rows.append(fields_of(cells.copy(), "a"))
            cells[at] = cell
            rows.append(fields_of(cells, "a"))
        assert_alike("".join(",".join(row) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("rows", "keywords"),
    [
        (["1 1 / 5 5 / 1 X", "1 1 5 5 1 X", "1 1 5 / 5 1 X", "1 1 / 5 5 1 X"], {}),
        (["1 2 3 / 4 5 6 / 7 8 9 / 10 X 11", "1 2 3 4 5 6 7 8 9 10 X 11"], {"target": "sorted"}),
        (["1 5 X /", "1 5 X", "1 5 X /"], {}),
        (["236048517", "304261758", "151051151", "304261759", "30426175x", "304261758"], {}),
        (["1/2/3/4/5/6/7/8/0", "123456780"], {}),
        (["1 5 X", "X 1 5"], {"rows": 1}),
        (["board,note", *[SAMPLE] * 4], {}),
        (["id,board", f"1,{SAMPLE}", f"{'a' * 70_000},{SAMPLE}"], {}),
    ],
)
def test_other_shapes_read_alike(rows, keywords):
    assert_alike("\n".join(rows) + "\n", **keywords)


def other_layouts(count):
    """Grids, JSON and so on, with what their boards need."""
    grids = [[cells[at : at + 3] for at in (0, 3, 6)] for cells in BOARDS * 5][:count]

    def each(write):
        return "".join(write(number, grid) for number, grid in enumerate(grids))

    def lines(grid, delimiter=" ", gap="0"):
        return "".join(delimiter.join(str(value or gap) for value in row) + "\n" for row in grid)

    yield each(lambda _, grid: lines(grid) + "\n")
    yield each(lambda _, grid: lines(grid, ",", "") + ",,\n")
    yield each(lambda _, grid: "3\n" + lines(grid, "  ", "-1"))
    yield each(lambda _, grid: f"Start:\n{lines(grid)}\nGoal:\n{GOAL}\n\n".replace(" / ", "\n"))
    yield each(lambda _, grid: json.dumps([*itertools.chain(*grid)]) + "\n")
    yield each(lambda _, grid: json.dumps({"board": str(change.Board(grid))}) + "\n")
    yield each(lambda n, grid: json.dumps({"n": n / 4, "board": grid, "by": f"p {n}"}) + "\n")
    yield each(
        lambda n, grid: json.dumps({"board": grid, "goal": GOAL, "odd": n % 2 > 0 or None}) + "\n"
    )
    yield each(lambda n, grid: f"game{n} {' '.join(map(str, [*itertools.chain(*grid)]))} 0.5\n")
    yield "rows,cols,board\n" + each(lambda _, grid: f"3,3,{lines(grid).replace(chr(10), ' ')}\n")


def test_mutants_of_other_layouts_read_alike():
    """The damage comes late, once the engine's parser has taken over."""
    for text in other_layouts(12):
        cut = text.index("\n", len(text) * 3 // 4) + 1
        for tail in mutants([text[cut:]], ROUNDS // 40):
            assert_alike(text[:cut].encode() + tail)


@pytest.mark.parametrize("keywords", [{}, {"json": True, "notation": "gap"}], ids=str)
@pytest.mark.parametrize(
    "text",
    [
        *sound_files(200),
        *other_layouts(200),
        "236048517\n" * 200,
        f"{SAMPLE}\n{SAMPLE.replace(' /', '')}\n" * 100,
    ],
    ids=lambda text: text[:20],
)
def test_plain_rows_never_reach_python(text, keywords):
    target = "sorted" if text.startswith("236") else None
    with (
        mock.patch.object(Reader, "_checked", autospec=True, side_effect=Reader._checked) as read,
        mock.patch.object(RowFormat, "line") as written,
    ):
        out = run_file(text, target=target, **keywords).out
    assert (out.count("\n"), written.call_count) == (201 - ("json" in keywords), 0)
    assert read.call_count <= SAMPLE_LINES + 1


def test_the_parser_takes_only_whole_boards_from_any_bytes():
    rng, rows, taken = random.Random(SEED), _core.rows, 0
    cells = [("," * (cell > 0), cell, "") for cell in range(9)]
    spaced = [("", cell, "") for cell in range(9)]
    forms = [cells, spaced, [("", rows.EXTRA, ""), (",", 0, ""), *cells[1:]]]
    for data in mutants([text.partition("\n")[2] for text in sound_files(3)], 25 * ROUNDS):
        block = rows.Block(*rng.choice([(3, 3), (1, 9)]), 3)
        steps = [*rng.choice(forms), ("\n", rows.END, "")]
        form = rows.RowForm(rng.choice([",", ""]), steps, ["X", ""], False, [])
        end, line = block.add_plain_rows(data, 0, 1, form)
        assert (data[:end].count(b"\n"), data[end - 1 : end] if end else b"\n") == (line - 1, b"\n")
        lines = data.split(b"\n")
        for board, number in zip(memoryview(block).tolist(), block.lines(), strict=True):
            values = [value for row in board for value in row]
            assert all(b"%d" % value in lines[number - 1] for value in values if value)
            taken += 1
    assert taken > ROUNDS
