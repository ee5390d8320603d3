"""Each form of file gives the right boards, or a message that names the cause."""

import io
import re

import pytest

from coinsolve import InputError, change
from tests.cases import FIFTEEN, SAMPLE, UNSOLVABLE
from tests.files.runs import run_file

A, B = "2 3 6 / X 4 8 / 5 1 7", "3 X 4 / 2 6 1 / 7 5 8"
FLAT_A, FLAT_B = "2 3 6 0 4 8 5 1 7", "3 0 4 2 6 1 7 5 8"
GRID_A, GRID_B = A.replace(" / ", "\n"), B.replace(" / ", "\n")
CELLS_A, CELLS_B = FLAT_A.replace(" ", ","), FLAT_B.replace(" ", ",")
FLAT = SAMPLE.replace(" /", "")
CELLS = FLAT.replace(" ", ",")
TALL = "1 2 3 / 4 5 6 / 7 8 X / 10 11 9"


@pytest.mark.parametrize("target", ["sorted", UNSOLVABLE])
@pytest.mark.parametrize(
    "text",
    [
        "236048517\n304261758\n",
        "236048517,,\n304261758,,\n",
        "236\n048\n517\n\n304\n261\n758\n",
        "3\n236\n048\n517\n3\n304\n261\n758\n",
        "2 3 6\n- 4 8\n5 1 7\n\n3 * 4\n2 6 1\n7 5 8\n",
        f"[{CELLS_A}]\n({CELLS_B})\n",
        "[[2 3 6]\n [0 4 8]\n [5 1 7]]\n\n[[3, 0, 4],\n [2, 6, 1],\n [7, 5, 8]]\n",
        f"3\n{GRID_A}\n3\n{GRID_B}\n",
        f"3 3\n\n{GRID_A}\n{GRID_B}\n",
        f"2\n3\n{GRID_A}\n\n3\n\n{GRID_B}\n",
        f"2\n{GRID_A}\n{GRID_B}\n",
        f"2\n\n{GRID_A}\n\n{GRID_B}\n",
        f"2\n{CELLS_A.replace(',', ';')}\n{CELLS_B.replace(',', ';')}\n",
        f"3\n{FLAT_A}\n{FLAT_B}\n",
        f'#one, "two\n{FLAT_A} # 1, "x\n# {FLAT_A}\n{FLAT_B}\n#end',
        "# a long preface\n" * 300 + f"{A}\n{B}\n",
        "\n" * 300 + f"{A}\n{B}\n",
        f"3\n2 3 6\n# the middle\n0 4 8\n5 1 7\n\n{GRID_B}",
        f"1. {FLAT_A}\n2) {FLAT_B}\n",
        f"7: {A}\n9: {B}\n",
        f"17 {FLAT_A}\n4 {FLAT_B}\n",
        f"0,{CELLS_A}\n1,{CELLS_B}\n",
        f"1\t{A}\n2\t{B}\n",
        f",0,1,2,3,4,5,6,7,8\n0,{CELLS_A}\n1,{CELLS_B}\n",
        f"0,1,2,3,4,5,6,7,8,cost\n{CELLS_A},15\n{CELLS_B},15\n",
        f"# c0,c1,c2,c3,c4,c5,c6,c7,c8\n{CELLS_A}\n{CELLS_B}\n",
        f"n,c1,c2,c3,c4,c5,c6,c7,c8,c9\n5,{CELLS_A}\n6,{CELLS_B}\n",
        f"#a {FLAT_A}\n#b {FLAT_B}\n",
        f"{FLAT_A}\n#old {FLAT_A}\n{FLAT_B}\n",
        f"Shuffles of 12/25/2026\n2026-12-25\n{A}\n{B}\n",
        f"3,3,\n{GRID_A}\n,,\n3,3,\n{GRID_B}\n".replace(" ", ","),
        f"id,board,,\n1,{A},,\n2,{B}\n",
        f"id,board\n1,{A}\n2,{B},\n",
        f"id,board\n1,{A}\nid,board\ntotal,{B}\nTotal,2\n",
        f"[[{FLAT_A}]]\n[[{FLAT_B}]]\n",
        f"#,board\n#1,{A}\n# no row, this\n#2,{B}\n",
    ],
    ids=lambda text: text[:20],
)
def test_two_eight_puzzles(text, target):
    run = run_file(text, target=target)
    assert (run.column("board"), run.notes, run.error) == ([A, B], [], None)


@pytest.mark.parametrize("form", ["{}\n{}\n", "board\n{}\n{}\n", 'id,board\n1,"{}"\n2,"{}"\n'])
@pytest.mark.parametrize("row_end", [";", "|", ",", "\t"])
def test_a_second_separator_ends_rows(form, row_end):
    text = TALL.replace(" / ", row_end)
    run = run_file(form.format(text, text), target="sorted")
    assert (run.column("board"), run.column("length")) == ([TALL] * 2, ["1"] * 2)


@pytest.mark.parametrize(
    ("names", "board"),
    [
        ("A1 B1 C1 A2 B2 C2 A3 B3 C3 A4 B4 C4", TALL),
        ("a1 a2 a3 b1 b2 b3 c1 c2 c3 d1 d2 d3", TALL),
        (
            "r1c1 r2c1 r3c1 r1c2 r2c2 r3c2 r1c3 r2c3 r3c3 r1c4 r2c4 r3c4",
            "1 4 7 10 / 2 5 8 11 / 3 6 X 9",
        ),
        ("c12 c11 c10 c9 c8 c7 c6 c5 c4 c3 c2 c1", "9 11 10 X / 8 7 6 5 / 4 3 2 1"),
        (
            "top1 top2 top3 top4 mid1 mid2 mid3 mid4 low1 low2 low3 low4",
            "1 2 3 4 / 5 6 7 8 / X 10 11 9",
        ),
    ],
)
def test_names_give_the_order_only_if_they_are_one_sequence(names, board):
    text = f"{names}\n{TALL.replace(' /', '')}\n".replace(" ", ",")
    assert run_file(text, target="sorted", board_timeout=0).column("board") == [board]


def test_a_column_of_targets():
    text = (
        f"board,Goal\n{A},{UNSOLVABLE}\n{A},{A}\n{B},{A}\n{FLAT_A},sorted\n{SAMPLE},\n{SAMPLE},\n"
    )
    lengths = ["15", "0", str(change.solve(B, target=A).length), "15", "10", "10"]
    assert run_file(text).column("length") == lengths
    run = run_file(f"board,target\n{A},{A}\n{A},{A}\n", target="sorted")
    assert (run.column("length"), run.column("target")) == (["15", "15"], [A, A])


def test_a_named_target_follows_each_row_s_coins():
    rows = ["1 2 / X 3", "1 2 / X 3", "1 5 / X 9", "1 5 / X 9", "1 2 / 3 X"]
    assert run_file("\n".join(rows), target="sorted").column("length") == [*"11110"]


def test_a_size_line_or_a_target_shapes_flat_boards():
    flat, boards = "5 3 0 1 2 4\n" * 2, ["5 3 X / 1 2 4"] * 2
    assert run_file(f"2 3\n{flat}", target="sorted", rows=2).column("board") == boards
    assert run_file(flat, target="1 2 3 / 4 5 X").column("board") == boards
    assert run_file("3 2\n5 3 0\n1 2 4\n" * 2, target="sorted").column("board") == boards


def test_a_count_may_equal_the_width_of_the_grids():
    run = run_file("3\n" + f"{TALL}\n\n".replace(" / ", "\n") * 3, target="sorted")
    assert (run.column("board"), run.notes) == ([TALL] * 3, [])


def test_a_row_that_ends_in_the_gap_is_no_decimal():
    assert run_file("1,2;3,4;5,0\n", target="sorted").column("board") == ["1 2 / 3 4 / 5 X"]


@pytest.mark.parametrize("end", ["\x1a", "\r\n\x1a"])
def test_old_tools_end_a_file_with_ctrl_z(end):
    run = run_file(SAMPLE + end)
    assert (run.column("board"), run.error) == ([SAMPLE], None)


def test_numbers_of_lines_pass_through():
    assert run_file(f"7 {FLAT}\n8 {FLAT}\n").column("number") == ["7", "8"]
    usual = "5 1 5 25 10 5 1 1 10 1 5 X"
    damaged = run_file(f"1 {usual}\n2 {usual}\n3 5 1 5 2z\n4 {usual}\n", keep_going=True)
    assert damaged.column("length") == ["10", "10", "invalid", "10"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("", "no boards"),
        ("# to come\n\n", "no boards"),
        ("id,board\n", "no boards"),
        ("[]\n", "no boards"),
        (f"{SAMPLE}\n{A}\n{B}\n", "line 2 is unsolvable: .*mirror.*--target sorted"),
    ],
)
def test_a_likely_slip_gets_one_note(text, note):
    run = run_file(text)
    assert (run.error, len(run.notes)) == (None, 1)
    assert re.search(note, run.notes[0])


@pytest.mark.parametrize(
    ("text", "keywords", "cause"),
    [
        (f"id,state\n1,{SAMPLE}\n", {"column": "stat"}, "no column 'stat'; pass --column state"),
        (f"{SAMPLE}\n", {"column": "board", "layout": "grids"}, "does not go with"),
        (f"[[{FLAT[3:]}]]\n", {}, "line 1: 11 cells make no usual shape"),
        (("1," * 3000 + "0\n") * 70, {}, "line 1: a board has at most 64 cells"),
        (f"{FIFTEEN}\n", {}, "line 1: the mirror goal .* --target sorted"),
        (f"board,target,goal\n{A},{A},{B}\n", {}, "--target-column target or --target-column goal"),
        (f"board,target\n{A},{A}\n{A},{A[2:]}\n", {}, "line 3: the target: row 2"),
        (f"board,target\n{A},{A[2:]}\n", {}, "line 2: the target: row 2"),
        (f"3 3\n{A}\n{SAMPLE}\n", {}, "line 3: the board is not of the size on line 1"),
        ("2 3\n5 3 0 1 2 4\n", {}, "line 2: the size on line 1 .*; pass --rows 2 or --rows 3$"),
        (f"id,board\n1,{FLAT}\n2,{FLAT[3:]}\n", {}, "line 3: 11 cells make no usual shape"),
        (f"id,board\n1,{SAMPLE}\n2,-\n", {}, "line 3: the board is missing"),
        (f"board,target\n{SAMPLE},hard\n", {}, "line 2: the target: cannot read 'hard'"),
        (f"a,b,c,d,e,f,g,h,i,j,k,l\n{CELLS}\n{CELLS[:-2]}\n", {}, "line 3: .* 11 fields, not 12"),
        (f"id,board,\n1,{A},\n" * 70 + f"2,{A},x\n", {}, "line 141: column 3 has no name"),
        (f"board,n\n2-3-6-0-4-8-5-1-7,1\n{B},2\n", {}, "line 2: cannot read '2-3-6"),
        (f"{SAMPLE.replace('25', '9' * 5000)}\n", {}, "line 1: .* above the limit"),
        (f'{{"board": [{"9" * 5000}, 0]}}\n', {}, "line 1: .* digits than the limit"),
        (f"id,board\n{'a' * 200_000},{A}\n", {}, "line 2: the row is longer than the limit"),
        (f'{{"board": "{A}"}}\n{{"board": null}}\n', {}, "line 2: the board is empty"),
        (f"{A}\n{A.replace('8', '9')}\n", {"target": B}, "line 2: the target must hold"),
        (f"1 {FLAT}\n5 {FLAT}\n", {}, "line 1: 13 cells .*; pass --cells 2-13$"),
        (f"{CELLS}\n#N/A{CELLS[2:]}\n", {}, "line 2.*cannot read '#N'"),
        (f"{CELLS}\n#{CELLS[2:]}\n", {}, "line 2.*cannot read '#'"),
        (f"{CELLS}\n0\n", {}, "line 2: the board is missing"),
        (
            f"a,b,c,d,e,f,g,h,i\n{CELLS_A}\n{CELLS_A} 9 10 11\n",
            {},
            "line 3: each of these fields must hold one cell",
        ),
        ("P N D Q P N Z P N D P X\n" + FLAT, {}, "line 1.*cannot read 'Z'"),
        (SAMPLE, {"encoding": "rot13"}, "the encoding must be"),
        (SAMPLE, {"output_encoding": "klingon"}, "the output's encoding must be"),
        (
            f"board,n\n{SAMPLE},\xe9\n",
            {"encoding": "ascii"},
            "line 2: the row is not text.*--encoding",
        ),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_a_refusal_names_the_cause(text, keywords, cause):
    assert re.search(cause, run_file(text, **keywords).error or "")


@pytest.mark.parametrize("gap", ["", "X"])
def test_a_short_first_row_is_no_size_line(gap):
    assert run_file(f"3,3,{gap}\n1,5,5\n3,3,1\n").column("board") == ["3 3 X / 1 5 5 / 3 3 1"]
    assert run_file("3,5\n1,X\n3,1\n").column("board") == ["3 5 / 1 X / 3 1"]


@pytest.mark.parametrize(
    "note", ["\xe9" * 99, "\u20ac\xa2\xa7", "\u4e0a\U0001f600", "\u201cCAF\xc9\u201d"], ids=len
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("rows", [1, 200])
def test_encodings_are_told(note, encoding, rows):
    data = ("board,note\n" + f"{SAMPLE},{note}\n" * rows).encode(encoding, "replace")
    expected = note.encode(encoding, "replace").decode(encoding)
    assert run_file(data).column("note") == [expected] * rows


def test_late_accents_in_another_encoding_are_refused_and_never_garbled():
    text = "board,note\n" + f"{SAMPLE},{'a' * 60_000}\n" * 9 + f"{SAMPLE},caf\xe9\n"
    assert run_file(text).column("note")[-1] == "caf\xe9"
    assert re.search("line 11: .*--encoding.*cp1252", run_file(text.encode("cp1252")).error)
    assert run_file(text.encode("cp1252"), encoding="cp1252").column("note")[-1] == "caf\xe9"


def test_an_encoding_may_be_named():
    data = f"board,note\n{SAMPLE},\u0436\n".encode("cp1251")
    assert run_file(data, encoding="cp1251").column("note") == ["\u0436"]


def test_paths_and_open_files(tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.csv"
    source.write_text(f"{SAMPLE}\n1 1 3 / 4 5 6 / 7 8 X\n{SAMPLE}\n")
    assert change.solve_file(source, str(output)) == change.Tally(solved=2, unsolvable=1)
    expected = output.read_bytes()
    for mode, newline in (("", ""), ("b", None)):
        with (
            open(source, "r" + mode) as reading,
            open(output, "w" + mode, newline=newline) as writing,
        ):
            change.solve_file(reading, writing)
            assert (reading.closed, writing.closed) == (False, False)
        assert output.read_bytes() == expected
    with pytest.raises(InputError, match="a path or an open file"):
        change.solve_file([SAMPLE], io.StringIO())


def test_a_file_given_to_solve_points_to_batch(cli, tmp_path):
    (tmp_path / "boards").write_text(SAMPLE)
    assert "change batch" in cli("change", "solve", tmp_path / "boards").err
