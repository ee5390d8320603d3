"""Mutated input is refused, or read as what it says."""

import re

import pytest

import coinsolve
from coinsolve import InputError, change
from coinsolve._coins import as_coins, describe_coins
from coinsolve.change import Board
from coinsolve.cli._play_fight import _parse_move
from tests.cases import SAMPLE, SAMPLE_MOVES
from tests.change.test_table_cache import MIRROR, TARGET, only_table, solve_afresh
from tests.files.runs import run_file
from tests.files.test_savings import FILES, SAVINGS
from tests.fuzzing import ROUNDS, mutants


@pytest.mark.parametrize(
    ("read", "write", "samples"),
    [
        (Board.parse, str, [SAMPLE, "(1) [5.0]\n{X} 1", "1,1,5,5,1,1,5,5,0"]),
        (as_coins, describe_coins, ["4x1, 3x4, 2x7, and 1x13", "1,1,5"]),
        (_parse_move, str, ["10 5 1 1", "play 25, take 2x10,4x1"]),
    ],
    ids=["board", "coins", "fight move"],
)
def test_text_is_refused_or_survives_a_round_trip(read, write, samples):
    accepted = 0
    for data in mutants(samples, 10 * ROUNDS):
        try:
            value = read(data.decode(errors="surrogateescape"))
        except InputError:
            continue
        accepted += 1
        assert read(write(value)) == value, data
    assert 0 < accepted < 10 * ROUNDS


def test_moves_are_refused_or_played_letter_by_letter():
    start, accepted = Board.parse(SAMPLE), 0
    for data in mutants([SAMPLE_MOVES], 5 * ROUNDS):
        try:
            after = start.play(data.decode(errors="surrogateescape"))
        except InputError:
            continue
        cells = list(start.cells)
        for letter in re.findall(b"[A-Z]", data.upper()):
            gap, coin = cells.index(0), ord(letter) - ord("A")
            assert abs(gap // 4 - coin // 4) + abs(gap % 4 - coin % 4) == 1, data
            cells[gap], cells[coin] = cells[coin], 0
        assert after.cells == tuple(cells), data
        accepted += 1
    assert 0 < accepted < 5 * ROUNDS


def test_a_file_is_solved_rightly_or_refused_by_line():
    samples = [save(text) for text in FILES.values() for save in SAVINGS.values()]
    samples += [f'id,board,note\n1,{SAMPLE},"a, b"\n2,{SAMPLE},\n'] * 10
    solved = refused = 0
    for data in mutants(samples, 2 * ROUNDS):
        run = run_file(data)
        assert run.error is None or re.search(r"line \d|workbook", run.error), data
        refused += run.error is not None
        for row in run.rows():
            board = Board.parse(row["board"])
            moves = None if change.obstacle(board) else change.solve(board).moves
            assert (row["length"], row["moves"]) == (
                ("unsolvable", "") if moves is None else (str(len(moves)), moves)
            ), data
            solved += 1
    assert min(solved, refused) > ROUNDS // 4


@pytest.mark.parametrize("form", ["{board}", "{flat}", "{cells}", "7,{board}", "7,{cells}"])
def test_a_damaged_row_is_read_as_it_stands_and_harms_no_other(form):
    flat = SAMPLE.replace(" /", "")
    sound = form.format(board=SAMPLE, flat=flat, cells=flat.replace(" ", ",")).encode()
    header = {"7,{board}": b"id,board\n", "7,{cells}": b"id,a,b,c,d,e,f,g,h,i,j,k,l\n"}.get(
        form, b""
    )
    for line in mutants([sound], ROUNDS // 2):
        if re.search(b"[\r\n]", line):
            continue
        run = run_file(header + b"\n".join([sound, sound, line, sound]), keep_going=True)
        first, second, *damaged, last = run.rows()
        assert (first, second, first["length"]) == (last, last, "10"), line
        # Only a blank line or a comment may go without a row.
        assert len(damaged) == 1 or re.match(rb"[\s,]*($|#)", line), line
        if damaged and damaged[0]["length"] != "invalid" and re.fullmatch(rb"[0-9X,/ ]*", line):
            cells = line.partition(b",")[2] if header else line
            coins = [int(word) for word in re.findall(rb"[0-9]+", cells) if int(word)]
            assert [*filter(None, Board.parse(damaged[0]["board"]).cells)] == coins, line


@pytest.mark.parametrize("case", [MIRROR, TARGET])
def test_a_changed_table_file_is_never_trusted(case, cache):
    change.prepare(**case)
    expected, path = change.solve(**case), only_table(cache)
    sound = path.read_bytes()
    for data in mutants([sound], ROUNDS):
        coinsolve.release()
        path.write_bytes(data)
        assert solve_afresh(**case) == (expected, data != sound)
