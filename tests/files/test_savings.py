import codecs
import csv
import json
import re

import pytest

from tests.cases import DATA, SAMPLE, UNSOLVABLE, read_table

OTHER = "1 1 5 10 / 5 X 25 5 / 1 10 5 1"
CLEAN = f"board,length,moves\n{SAMPLE},10,HGCBAEFBCG\n{OTHER},10,EABCDHLKJF\n"
CELLS = "25,10,1,10,1,5,5,10,1,10,1,X\n1,1,5,10,5,X,25,5,1,10,5,1\n"
USUAL = "5,1,5,25,1,10,10,5,1,1,5,0\n"
FILES = {
    "lines": f"{SAMPLE}\n{OTHER}\n",
    "flat lines": f"{SAMPLE}\n{OTHER}\n".replace(" /", ""),
    "cells": CELLS,
    "named cells": f"a,b,c,d,e,f,g,h,i,j,k,l\n{CELLS}",
    "column": f"board\n{SAMPLE}\n{OTHER}\n",
    "grids": "25,10,1,10\n1,5,5,10\n1,10,1,X\n\n1,1,5,10\n5,X,25,5\n1,10,5,1\n",
    "typed grids": f"{SAMPLE}\n\n{OTHER}".replace(" / ", "\n"),
}


def each_field(change):
    def rewrite(text):
        rows = [line.split(",") if line else [] for line in text.splitlines()]
        return "\n".join(",".join(map(change, row)) for row in rows)

    return rewrite


SAVINGS = {
    "as it is": lambda text: text,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "carriage returns": lambda text: text.replace("\n", "\r"),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "quotes": each_field(lambda field: f'"{field}"'),
    "spaces": each_field(lambda field: f" {field} "),
    "titles": lambda text: (
        "Shuffles of 12/25/2026\nCaf\xe9 night,,\n\n".encode("cp1252") + text.encode()
    ),
    "blank rows": lambda text: "\n\n" + text.replace("\n\n", "\n,,,\n\n") + "\n,,,\n \n",
    "floats": lambda text: text.replace("5", "5.0"),
    "letter case": str.swapcase,
    "empty columns": lambda text: text.replace("\n", ",,\n"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", FILES)
def test_files_as_people_save_them(cli, layout, saving):
    assert cli("change", "batch", "-", stdin=SAVINGS[saving](FILES[layout]))[:2] == (0, CLEAN)


@pytest.mark.parametrize("padding", ["", ",,"])
@pytest.mark.parametrize("layout", ["cells", "named cells", "grids"])
def test_an_empty_cell_is_the_gap(cli, layout, padding):
    text = FILES[layout].replace("X", "").replace("\n", f"{padding}\n")
    assert cli("change", "batch", "-", stdin=text) == (0, CLEAN, "")


def test_decimal_commas(cli):
    text = FILES["cells"].replace(",", ";").replace("5", "5,0")
    assert cli("change", "batch", "-", stdin=text) == (0, CLEAN, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SAMPLE}\n\n1 5 five\n", "line 3: cannot read 'five'"),
        (f"{SAMPLE.replace('25', '2S')}\n{SAMPLE}\n", "line 1: cannot read '2S'"),
        ("1 5 X\n5 X 1\nX 1 5\n", "line 1: a board needs exactly one gap"),
        (FILES["cells"] + "1,1,5,10,5,X,25,5,1,10,5\n", "line 3: 11 cells make no usual shape"),
        (FILES["grids"].replace("5,X", "5,5"), "line 5: a board needs exactly one gap"),
        (f"id,board\n1,{SAMPLE}\n2,\n", "line 3: the board is empty"),
        (f"id,board\n1,{SAMPLE},more\n", "line 2: .*'more'"),
        (f'board,note\n{SAMPLE},"open\n{SAMPLE},x\n', "line 2: the quotes"),
        (f"board,Board\n{SAMPLE},{SAMPLE}\n", "line 1: two columns"),
        (f"{SAMPLE}\n1 1 / 1 X\n", "line 2: .*odd number of rows"),
        (f"{SAMPLE}\n{'1 ' * 40_000}", "line 2: the row is longer"),
        ("#REF!" + CELLS[2:], "line 1.*cannot read '#REF!'"),
        (f"about {USUAL}{USUAL}{USUAL}", "line 1: cannot read 'about'"),
        ("nothing here\n", "line 1: found no board"),
        ("PK\3\4", "workbook"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_or_ambiguous_line_is_named(cli, text, cause):
    ran = cli("change", "batch", "-", stdin=text)
    assert ran.status == 2
    assert re.search(cause, ran.err), ran.err


def test_a_flag_settles_the_doubt(cli):
    ran = cli("change", "batch", "-", "--rows", 1, stdin="1 5 X\n5 X 1\n")
    assert ran.out == "board,length,moves\n1 5 X /,0,\n5 X 1 /,0,\n"
    ragged = cli("change", "batch", "-", "--layout", "cells", stdin=FILES["cells"] + "1,X\n")
    assert (ragged.status, "line 3" in ragged.err) == (2, True)


def test_other_columns_pass_through_as_text(cli):
    text = f'id,Board,length,note\n-7,{SAMPLE},x,"=1+1"\n007,{UNSOLVABLE},,"\xe9, ""b""\nc"\n'
    assert list(csv.reader(cli("change", "batch", "-", stdin=text).out.splitlines(True))) == [
        ["board", "length", "moves", "id", "input_length", "note"],
        [SAMPLE, "10", "HGCBAEFBCG", "-7", "x", "'=1+1"],
        [UNSOLVABLE, "unsolvable", "", "007", "", '\xe9, "b"\nc'],
    ]
    first, second = map(
        json.loads, cli("change", "batch", "-", "--json", stdin=text).out.splitlines()
    )
    assert (first["length"], first["note"]) == (10, "=1+1")
    assert (second["length"], "odd count" in second["reason"]) == (None, True)


def test_an_id_beside_named_cells_is_no_cell(cli):
    text = "id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n7,1,5,10,25,25,10,1,5,\n"
    assert cli("change", "batch", "-", stdin=text).out.endswith("1 5 X,1,F,7\n")


def test_named_cells_may_come_in_any_order(cli):
    text = "".join(",".join(line.split(",")[::-1]) + "\n" for line in FILES["named cells"].split())
    assert cli("change", "batch", "-", stdin=text) == (0, CLEAN, "")


@pytest.mark.parametrize("layout", FILES)
def test_a_title_with_numbers_is_no_header(cli, layout):
    assert cli("change", "batch", "-", stdin="Set 1,week 52,,\n" + FILES[layout])[:2] == (0, CLEAN)


def test_a_grid_of_26_cells(cli):
    ran = cli(
        "change", "batch", "-", "--target", "1 1 /" * 12 + "X 1", stdin="1,1\n" * 12 + "1,X\n"
    )
    assert ran.out.endswith("1 1 / 1 X,1,Y\n")


def test_a_file_of_many_shapes(cli):
    rows = list(csv.DictReader(cli("change", "batch", DATA / "mirror_small.tsv").out.splitlines()))
    expected = [(case["length"], case["moves"]) for case in read_table("mirror_small.tsv")]
    assert [(row["length"], row["moves"]) for row in rows] == expected


def test_output_replaces_a_file_only_when_whole(cli, tmp_path):
    path, partial = tmp_path / "out.csv", tmp_path / "out.csv.partial"
    path.write_text("older")
    ran = cli("change", "batch", "-", "--output", path, stdin=FILES["lines"] * 2500 + "oops 1\n")
    assert (ran.status, path.read_text()) == (2, "older")
    assert re.search("line 5001.*out.csv.partial", ran.err)
    assert len(partial.read_text().splitlines()) == 5001
    assert cli("change", "batch", partial, "--output", path).status == 2
    assert cli("change", "batch", "-", "--output", path, stdin=FILES["lines"])[:2] == (0, "")
    assert (path.read_text(), partial.exists()) == (CLEAN, False)
