"""A file is read by one rule: rightly, or with a message, whatever its habits and its timing."""

import io
import json
import random
import re

import numpy as np
import pytest

from coinsolve import InputError, change
from coinsolve.change import Board
from coinsolve.change._notation import LAYOUTS, MAX_CELLS
from tests.cases import ROOT, SAMPLE
from tests.files.runs import run_file
from tests.fuzzing import ROUNDS, SEED

A, B, GOAL = "2 3 6 / X 4 8 / 5 1 7", "3 X 4 / 2 6 1 / 7 5 8", "1 2 3 / 4 5 6 / 7 8 X"
TALL = "1 2 3 / 4 5 6 / 7 8 X / 10 11 9"
WIDE = "1 2 3 4 / 5 6 7 8 / X 10 11 9"
NINE = ",".join(f"c{n}" for n in range(1, 10))
NAMES = {
    "c1": lambda cell, row, col: f"c{cell + 1}",
    "Tile 0": lambda cell, row, col: f"Tile {cell}",
    "A": lambda cell, row, col: chr(ord("A") + cell),
    "1": lambda cell, row, col: str(cell + 1),
    "c11": lambda cell, row, col: f"c{row + 1}{col + 1}",
    "r0c0": lambda cell, row, col: f"r{row}c{col}",
    "x0y0": lambda cell, row, col: f"x{col}y{row}",
    "B1": lambda cell, row, col: f"{chr(ord('A') + col)}{row + 1}",
}
GIVE_A_SHAPE = ["c11", "r0c0", "x0y0", "B1"]
LABELS = [[], [], ["length"], ["f", "g", "h"], ["h1", "h2", "d"], ["n", "t", "u", "v"]]


def flat(board, delimiter=","):
    return delimiter.join(map(str, Board.parse(board).cells))


def grid(board):
    return board.replace(" / ", "\n") + "\n"


def known_boards(rng, rows, cols, tiles):
    if not tiles:
        return [*map(Board, change.deal(rng.choice([1, 2, 5]), seed=rng.randrange(99)))]
    boards = [Board(np.roll(np.arange(rows * cols), -1).reshape(rows, cols))]
    for _ in range(rng.choice([1, 2, 5])):
        board = boards[-1]
        for _ in range(5):
            board = board.play(rng.choice(board.legal_moves()))
        boards.append(board)
    return boards[1:]


def saved_with_habits(rng):
    """The text, its boards, its target, and whether it has a header."""
    rows, cols, tiles = rng.choice([(3, 4, False), (3, 3, True), (4, 4, True), (4, 3, True)])
    boards = known_boards(rng, rows, cols, tiles)
    style = rng.choice(GIVE_A_SHAPE if rows > cols else [*NAMES, None, None, None])
    first, labels = rng.choice([[], ["id"], ["name"]]), rng.choice(LABELS)
    gap, base = rng.choice(["0", "X", "-1", "B"]), rng.randrange(2)
    table = [
        [f"game {n}" if first == ["name"] else str(n)] * len(first)
        + [str(value or gap) for value in board.cells]
        + [str(rng.randint(1, 8)) for _ in labels]
        for n, board in enumerate(boards, base)
    ]
    if style:
        names = [NAMES[style](cell, *divmod(cell, cols)) for cell in range(rows * cols)]
        table.insert(0, first + names + labels)
    has_spaces = any(" " in field for fields in table for field in fields)
    top, *rest = map(rng.choice(",;\t" + " " * (not has_spaces)).join, table)
    lines = ["Boards for Monday"] * rng.randrange(2) + [top] + ["# a run"] * rng.randrange(2) + rest
    return "\n".join(lines) + "\n", [*map(str, boards)], "sorted" if tiles else None, bool(style)


def drawn_with_habits(rng):
    """Grids with a count, size lines or labels: the text, its boards and its target."""
    rows, cols, tiles = rng.choice([(3, 4, False), (3, 3, True), (4, 4, True), (4, 3, True)])
    boards = known_boards(rng, rows, cols, tiles)
    habit = rng.choice(["none", "count", "size", "width first", "labels"])
    gap, corner = rng.choice(["0", "X", "-1", "__"]), rng.choice([None, "", "row"])
    names = rng.choice(["ABCD", "0123", "1234"])[:cols]
    table = [[len(boards)]] if habit == "count" else []
    for board in boards:
        lines = [[value or gap for value in row] for row in board.grid]
        if habit == "labels":
            lines = [[number, *line] for number, line in enumerate(lines, 1)]
            table += [] if corner is None else [[corner, *names]]
        table += {"size": [[rows, cols]], "width first": [[cols, rows]]}.get(habit, [])
        table += [*lines, []]
    delimiter = rng.choice(",;\t ")
    text = "".join(delimiter.join(map(str, fields)) + "\n" for fields in table)
    return text, [*map(str, boards)], "sorted" if tiles else None


def test_known_grids_drawn_with_random_habits():
    rng = random.Random(SEED)
    for _ in range(ROUNDS // 2):
        text, boards, target = drawn_with_habits(rng)
        run = run_file(text, target=target, board_timeout=0)
        assert (run.column("board"), run.error) == (boards, None), text


def test_known_boards_saved_with_random_habits():
    rng = random.Random(SEED)
    for _ in range(ROUNDS):
        text, boards, target, has_header = saved_with_habits(rng)
        run = run_file(text, target=target, board_timeout=0)
        if has_header:
            assert (run.column("board"), run.error) == (boards, None), text
        elif run.column("board") != boards:
            assert "--cells" in " ".join([*run.notes, run.error or ""]), text


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (f"{NINE},f,g,h\n{flat(A)},9,10,11\n{flat(B)},9,10,11\n", {}),
        (f"#id,{NINE}\n#1,{flat(A)}\n#2,{flat(B)}\n", {}),
        (f'by,{NINE}\n"ann\nand bob",{flat(A)}\ncy,{flat(B)}\n', {}),
        (f"#board,n\n{A},1\n{B},2\n", {}),
        (",A,B,C\n1,2,3,6\n2,0,4,8\n3,5,1,7\n\n,A,B,C\n1,3,0,4\n2,2,6,1\n3,7,5,8\n", {}),
        ("   0  1  2\n0  2  3  6\n1  0  4  8\n2  5  1  7\n\n0 3 0 4\n1 2 6 1\n2 7 5 8\n", {}),
        (f"5,{flat(A)},5\n6,{flat(B)},5\n", {"cells": "2-10"}),
        (f"a b,{NINE},n\n5,{flat(A)},5\n6,{flat(B)},5\n", {"cells": "c1-c9"}),
        (f"id,1,2,3,4,5,6,7,8,9\n5,{flat(A)}\n6,{flat(B)}\n", {"cells": "2-10"}),
        ("2,3,6,11\n0,4,8,12\n5,1,7,13\n\n3,0,4,7\n2,6,1,9\n7,5,8,20\n", {"cells": "1-3"}),
        (f"{A}\n{B}\n".replace("X", "9"), {"gap": 9}),
        ("236948517\n394261758\n", {"gap": "9"}),
        (f"{A}\n{B}\n".replace("X", "?"), {"gap": "?"}),
        (json.dumps([A, B]), {}),
        (json.dumps([Board.parse(A).cells, Board.parse(B).cells]), {}),
        (json.dumps([Board.parse(A).grid, Board.parse(B).grid], indent=1), {}),
        (json.dumps([{"board": A, "tags": ["a", None]}, {"board": B}], indent="\t"), {}),
        (json.dumps({"s": A}, indent=2) + json.dumps({"s": B}), {"column": "s"}),
        (f'"{A}"\n"{B}"\n', {"layout": "json"}),
        (f"2,,\n{flat(A)},,\n{flat(B)},,\n", {}),
        (f"{A}\n{B}\n".replace(" ", ",").replace(",/,", " / "), {}),
        (f"id {NINE.replace(',', ' ')}\n#a {flat(A, ' ')}\n#b {flat(B, ' ')}\n", {}),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_one_reading_fits(text, keywords):
    run = run_file(text, target="sorted", **keywords)
    assert (run.column("board"), run.notes, run.error) == ([A, B], [], None)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"{flat(A)},3,1,4\n{flat(B)},1,5,9\n", [A, B]),
        ("a,2,3,6\nb,X,4,8\nc,5,1,7\n", [A]),
        (f"rows,board\n4,{flat(TALL, ' ')}\n", [TALL]),
        (f"width,board\n3,{flat(TALL, ' ')}\n", [TALL]),
        (f"a,{flat(A)}\n#b,{flat(B)}\n", [A, B]),
        ("row,A,B,C\n1,2,3,6\n2,0,4,8\n3,5,1,7\n", [A]),
        ("row,1,2,3\n1,2,3,6\n2,0,4,8\n3,5,1,7\n", [A]),
        ("1 2 3 6\n2 0 4 8\n3 5 1 7\n", [A]),
        (f"board,{NINE}\n{A},{flat(B)}\n", [A]),
        (f"1,2,3,4,5,6,7,8,9\n{flat(A)}\n", [A]),
        (f"id,{NINE}\n1,{flat(A)}\n2,{flat(B)}\nTotal,5,3,10,2,10,9,12,6,15\n", [A, B]),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_names_or_known_coins_show_where_the_boards_are(text, boards):
    run = run_file(text, target="sorted")
    assert (run.column("board"), run.notes, run.error) == (boards, [], None)


def test_where_only_the_coins_show_the_cells_a_later_row_must_have_such_coins():
    run = run_file(f"{flat(A)},3\n" * 99 + f"3,{flat(A)}\n", target="sorted")
    assert (len(run.rows()), run.error[:35]) == (99, "line 100: the board's coins are not")


@pytest.mark.parametrize(
    ("text", "keywords", "cause"),
    [
        (f"from,to\n{A},{B}\n", {}, "line 2: .*; pass --column from or --column to$"),
        (f"{flat(A)},{flat(B)}\n", {}, "line 1: .*; pass --cells 1-9 or --cells"),
        (f"{flat(A)},3\n{flat(B)},3\n{flat(B)}\n", {}, "line 3: the row has 9 fields, not 10"),
        ("2 2 3 3 7 7 8 0 8 2 3 7 8 2 3\n2 2 3 3 7 7 0 8 8 2 3 7 8 2 3\n", {}, "15 .*--rows 3 or"),
        (f"id,{NINE},n\n1,no{flat(A)[1:]},2\n2,{flat(B)},3\n", {}, "line 2: .*'no'"),
        (f"{flat(A)}\n", {"cells": "2-10"}, "no column '2-10'"),
        (f"board,to\n{A},{B}\n", {"target_column": "too"}, "no column 'too'"),
        (f"board,to\n{A},sort\n", {"target_column": "to"}, "line 2: .* sorted and gap-first"),
        (f"{A}\n{B}\n{A}\n", {"layout": "pairs"}, "line 3.*no target follows"),
        (f"Goal:\n{grid(A)}\nStart:\n{grid(B)}", {}, "line 2: each start must be followed"),
        (f'{{"board": "{A}"}}\n{{"board": "{A}"\n{{"board": "{A}"}}\n', {}, "line 2: the JSON is"),
        (f'{{"board": "{A}", "n": "\\u0000"}}\n', {}, "line 1: the row is not text"),
        ("[" * 5000, {"layout": "json"}, "line 1: the JSON is broken"),
        (f"id,board\n1,{A}\n2,nan\n", {}, "line 3: the board is missing"),
        (f"0,1,2,3,4,5,6,7,8\n{flat(A)}\n", {}, "line 1: .*--layout cells or --layout lines$"),
        (f"1,2,3,4,5,6,7,8,9\n{flat(A).replace('0', '9')}\n", {"gap": 9}, "line 1: .* header"),
        (f"board,height,width\n{flat(A, ' ')},2,5\n", {}, "line 2: .* 2 x 5; pass --rows 3$"),
        ("id,c1,c2,c3,c4,c5,c6,n\n1,0,8,2,3,8,3,7\n", {}, "line 2: .*--rows 2 or --rows 3$"),
        (f"{flat(A).replace('0', '9')}\n", {}, "line 1: .* has none; pass --gap 9$"),
        (A, {"gap": "1 2"}, "gap must be one cell"),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_a_refusal_names_what_would_settle_it(text, keywords, cause):
    assert re.search(cause, run_file(text, **keywords).error or "")


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (f"{A}\n{GOAL}\n{B}\n{B}\n", {"layout": "pairs"}),
        ("".join(map(grid, [A, GOAL, B, B])), {"layout": "pairs"}),
        (f"start: {A}\ngoal: {GOAL}\nstart: {B}\ngoal: {B}\n", {}),
        (f"Initial state\n{grid(A)}Goal state\n{grid(GOAL)}Start\n{grid(B)}Goal\n{grid(B)}", {}),
        (f"from,to\n{A},{GOAL}\n{B},{flat(B, ' ')}\n", {"column": "from", "target_column": "to"}),
        (f"{A},{GOAL}\n{B},{B}\n", {"target_column": "2"}),
        (
            f"{NINE},{NINE.replace('c', 'g')}\n{flat(A)},{flat(GOAL)}\n{flat(B)},{flat(B)}\n",
            {"target_column": "g1-g9"},
        ),
        (json.dumps([{"board": A, "goal": "sorted"}, {"goal": B, "board": B}]), {}),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_each_board_has_its_own_target(text, keywords):
    run = run_file(text, **keywords)
    assert (run.column("board"), run.column("length")) == ([A, B], ["15", "0"])


@pytest.mark.parametrize(
    "text",
    [
        f"height,width,board\n4,3,{flat(TALL, ' ')}\n",
        f"board,shape\n{flat(TALL, ' ')},4x3\n",
        f"board,target\n{TALL},{flat(TALL, ' ')}\n",
        json.dumps({"size": [4, 3], "board": Board.parse(TALL).cells}),
        'name,top,upper,lower,base\nann,"1,2,3","4,5,6","7,8,0","10,11,9"\n',
    ],
    ids=lambda text: text[:20],
)
def test_a_tall_board_keeps_its_shape(text):
    assert run_file(text, target=None if "target" in text else "sorted").column("board") == [TALL]


def test_a_first_row_that_counts_up_is_no_heading_among_whole_boards():
    boards = ["1 2 3 / 4 5 6 / X 7 8", "1 2 3 / 4 5 6 / 7 X 8", GOAL]
    run = run_file("".join(map(grid, boards)), target=GOAL)
    assert (run.column("board"), run.notes) == (boards, [])


@pytest.mark.parametrize("gap", [0, 10, 11])
def test_tiles_in_order_around_an_empty_gap_are_no_header(gap):
    first = Board([*range(1, gap + 1), 0, *range(gap + 1, 12)])
    text = "".join(flat(str(board), ", ") + "\n" for board in (first, WIDE))
    run = run_file(re.sub(r"\b0", "", text), target="sorted", board_timeout=0)
    assert (run.column("board"), run.error) == ([str(first), WIDE], None)


def test_a_target_shapes_a_grid_whose_first_row_could_be_a_board():
    board = "1 2 3 4 5 6 7 8 X / 10 11 12 13 14 15 16 17 9"
    assert run_file(grid(board), target=board).column("length") == ["0"]


@pytest.mark.parametrize("target", [None, "sorted"])
def test_the_widest_grid_is_read_under_its_size(target):
    cols = MAX_CELLS // 3
    board = Board([[1] * cols, [5] * (cols - 1) + [0], [1] * cols])
    run = run_file(f"3 {cols}\n{grid(str(board))}", target=target, board_timeout=0)
    assert (run.column("board"), run.error) == ([str(board)], None)


def test_the_manual_has_an_example_of_each_layout():
    page = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"### [^\n]*`(\w+)`\n.*?```text\n(.*?)```", page, re.DOTALL))
    assert sorted(examples) == sorted(LAYOUTS)
    for layout, text in examples.items():
        for run in (run_file(text), run_file(text, layout=layout)):
            assert (run.column("board"), run.error) == (["1 2 3 / 4 5 6 / 7 X 8"], None), layout


def test_a_coin_0_raises_every_coin_with_one_note():
    run = run_file("1 2 5 / 8 3 7 / 4 0 6\n" * 3, gap=8, target="sorted")
    assert run.column("board") == [A] * 3
    assert run.notes == ["0 is a coin here, so every coin is raised by one"]


def test_a_json_list_may_be_one_very_long_line():
    run = run_file(json.dumps([{"board": SAMPLE, "by": "\xe9" * 999}] * 300, ensure_ascii=False))
    assert run.column("by") == ["\xe9" * 999] * 300


@pytest.mark.parametrize("indent", [None, 1])
def test_the_rows_of_a_long_json_list_stay_in_order(indent):
    forms = [SAMPLE, Board.parse(SAMPLE).grid, SAMPLE.replace("25", "Q")]
    rows = [{"n": n, "board": forms[n % 997 % 3], "by": "\xe9" * (n % 50)} for n in range(6000)]
    run = run_file(json.dumps(rows, indent=indent))
    assert (run.column("n"), {*run.column("board")}) == ([*map(str, range(6000))], {SAMPLE})


def test_json_values_are_carried_as_they_were_written():
    values = ["0.12345678901234567890", "[1, 2]", '["a", null]', "true", '{"k": 1}']
    text = "".join(f'{{"board": "{SAMPLE}", "v": {value}}}\n' for value in [*values, "null"])
    assert run_file(text).column("v") == [*values, ""]


def test_a_key_that_comes_late_is_named_and_never_changes_a_goal_in_silence():
    early = f'{{"board": "{SAMPLE}"}}\n' * 7000
    run = run_file(early + f'{{"board": "{SAMPLE}", "by": 1}}\n' * 2)
    assert (len(run.rows()), len(run.notes), "'by'" in run.notes[0]) == (7002, 1, True)
    run = run_file(early + f'{{"board": "{SAMPLE}", "goal": "sorted"}}\n')
    assert run.error.startswith("line 7001: the key 'goal'")


@pytest.mark.parametrize(
    "spell",
    [
        lambda row: f"# a remark\n{json.dumps(row)}",
        lambda row: f"```json\n{json.dumps(row)}\n```",
        repr,
        lambda row: repr(dict(reversed(row.items()))),
        lambda row: " ".join(f"{key}= {value}" for key, value in row.items()),
    ],
    ids=["comment", "fence", "repr", "key-first", "log"],
)
@pytest.mark.parametrize(
    ("key", "value", "keywords"),
    [("target", "sorted", {"target": "sorted"}), ("rows", 3, {"rows": 3})],
)
def test_a_key_that_decides_the_answer_is_never_carried_as_text(spell, key, value, keywords):
    cells = [*Board.parse(WIDE).cells]
    text = spell({"board": cells, key: value}) + "\n"
    assert re.match(rf"line \d: '{key}' is read only", run_file(text).error)
    run = run_file(text, **keywords)
    assert [[*Board.parse(board).cells] for board in run.column("board")] == [cells]


@pytest.mark.parametrize("form", ["{board},{key}={value}\n", '"{key}": "{value}" [{flat}]\n'])
def test_such_a_key_is_refused_past_the_first_rows_too(form):
    def row(key, value):
        return form.format(board=SAMPLE, flat=flat(SAMPLE), key=key, value=value)

    run = run_file(row("by", "ann") * 100 + row("target", "sorted"))
    assert (len(run.rows()), run.error[:18]) == (100, "line 101: 'target'")


def test_a_remark_may_name_a_goal():
    assert run_file(f"{SAMPLE}  # goal: 10 moves\n").column("length") == ["10"]
    assert run_file(f"board,note\n{SAMPLE},goal: 10 moves\n").column("length") == ["10"]


@pytest.mark.parametrize("comment", ["# a remark\n", "# a remark, and more\n\n"])
def test_any_run_of_comments_may_stand_above_a_header(comment):
    assert run_file(comment * 10_100 + f"id,board\n1,{SAMPLE}\n").column("id") == ["1"]


class Pipe(io.RawIOBase):
    """Gives a line at a time, and remembers how much had been written before each."""

    def __init__(self, text, output):
        self._lines = iter(text.encode().splitlines(keepends=True))
        self._output = output
        self.rows_before = []

    def read(self, _):
        self.rows_before.append(max(0, self._output.getvalue().count("\n") - 1))
        return next(self._lines, b"")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("first", "more", "is_prompt"),
    [
        (f"{flat(SAMPLE)}\n", None, True),
        (f"{flat(A, ' ')}\n", None, True),
        (f"{grid(SAMPLE)}\n", None, True),
        (f'{{"board": "{SAMPLE}"}}\n', None, True),
        (f"id,{NINE}\n1,{flat(A)}\n", f"2,{flat(B)}\n", True),
        (f"1 {flat(SAMPLE, ' ')}\n", f"2 {flat(SAMPLE, ' ')}\n", False),
        (f"{flat(A)},3,1,4\n", f"{flat(B)},1,5,9\n", False),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_a_pipe_is_answered_once_one_reading_is_left(first, more, is_prompt):
    text, output = first + (more or first), io.StringIO()
    pipe = Pipe(text, output)
    change.solve_file(pipe, output, target="sorted")
    assert pipe.rows_before[first.count("\n")] == is_prompt
    assert output.getvalue() == run_file(text, target="sorted").out


def test_a_pipe_with_a_named_gap_is_answered_at_once():
    output = io.StringIO()
    pipe = Pipe("2 3 6 9 4 8 5 1 7\n" * 2, output)
    change.solve_file(pipe, output, target="sorted", gap=9)
    assert pipe.rows_before == [0, 1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "2 3 6 / -1 4 8 / 5 1 7",
        "2 3 6 / __ 4 8 / 5 1 7",
        "236B48517",
        '"2 3 6 0 4 8 5 1 7" ',
        '"2,3,6","0,4,8","5,1,7"',
        "2. 3. 6. 0. 4. 8. 5. 1. 7.",
        "2.000,3.000,6.000,0.000,4.000,8.000,5.000,1.000,7.000",
        "array([[2., 3., 6.],\n       [0., 4., 8.],\n       [5., 1., 7.]], dtype=float32)",
        "[[2. 3. 6.]\n [nan 4. 8.]\n [5. 1. 7.]]",
        "[" + ", ".join(f"np.int32({value})" for value in Board.parse(A).cells) + "]",
    ],
)
def test_text_and_files_agree(text):
    assert [str(Board.parse(text))] == run_file(text, target="sorted").column("board") == [A]


def test_the_gap_may_be_named():
    assert str(Board.parse("2 1 / 4 3", gap=4, target="1 2 / 3 4")) == "2 1 / X 3"
    with pytest.warns(UserWarning, match="raised by one"):
        assert str(Board.parse("1 0 / -1 2", gap=-1)) == "2 1 / X 3"
    with pytest.raises(InputError, match="pass --gap 4"):
        Board.parse("2 1 / 4 3")


def test_data_frames_and_files_agree():
    pandas = pytest.importorskip("pandas")
    rows = [[*Board.parse(A).cells, 3, 1, 4], [*Board.parse(B).cells, 1, 5, 9]]
    expected = change.solve_many([A, B], target="sorted", moves=True)
    named = pandas.DataFrame(rows, columns=[*"abcdefghi", *"fgh"])
    assert change.solve_many(named, target="sorted", moves=True) == expected
    assert change.solve_many(named.replace(0, -1), target="sorted", moves=True) == expected
    aimed = named.assign(target="sorted", goal="sorted")
    assert change.solve_many(aimed, target="sorted", moves=True) == expected
    with pytest.raises(InputError, match="only solve_file reads a column of targets"):
        change.solve_many(aimed)
    assert change.solve_many(pandas.DataFrame(rows), target="sorted", moves=True) == expected
    with_nan = pandas.DataFrame(Board.parse(A).grid).replace(0, np.nan)
    assert Board(with_nan) == Board(with_nan.to_numpy()) == Board.parse(A)
