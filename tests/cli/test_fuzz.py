"""Seeded mutations of sound input. COINSOLVE_FUZZ_ROUNDS and COINSOLVE_FUZZ_SEED set the run."""

import os
import random

import pytest

import coinsolve
from coinsolve import InputError, change
from coinsolve._coins import as_coins, describe_coins
from coinsolve.change import Board
from coinsolve.cli.fight._play import _parse_move
from tests.cases import SAMPLE, SAMPLE_MOVES
from tests.change.test_table_cache import MIRROR, TARGET, only_table, solve_afresh
from tests.cli.test_batch import FILES, SAVINGS

ROUNDS = int(os.environ.get("COINSOLVE_FUZZ_ROUNDS", "200"))
SEED = int(os.environ.get("COINSOLVE_FUZZ_SEED", "0"))
TOKENS = [
    *(bytes([byte]) for byte in b"0159xX_./,;|\t\n\r \"'()[]{}-+#e\0\x1a\xff"),
    *(word.encode() for word in ["board", "and", "1e99", "9" * 5000, "\ufeff", "\xb2", "\u0661"]),
]


def mutants(samples, count):
    rng = random.Random(SEED)
    for _ in range(count):
        sample = rng.choice(samples)
        data = bytearray(sample if isinstance(sample, bytes) else sample.encode())
        for _ in range(rng.choice([1, 1, 2, 4, 12])):
            at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
            inserts = [b"", rng.choice(TOKENS), rng.randbytes(1), data[other : other + 20]]
            data[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.choice(inserts)
        yield bytes(data)


@pytest.mark.parametrize(
    ("read", "write", "samples"),
    [
        (Board.parse, str, [SAMPLE, "(1) [5.0]\n{X} 1", "1,1,5,5,1,1,5,5,0"]),
        (as_coins, describe_coins, ["4x1, 3x4, 2x7, and 1x13", "1,1,5"]),
        (_parse_move, str, ["10 5 1 1", "play 25, take 2x10,4x1"]),
    ],
    ids=["board", "coins", "fight move"],
)
@pytest.mark.filterwarnings("ignore:.*one row")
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


def test_moves_are_refused_or_keep_the_coins():
    board = Board.parse(SAMPLE)
    for data in mutants([SAMPLE_MOVES], ROUNDS):
        try:
            after = board.play(data.decode(errors="surrogateescape"))
        except InputError:
            continue
        assert sorted(after.cells) == sorted(board.cells)


def test_a_batch_file_is_solved_or_refused_by_line(cli):
    samples = [save(text) for text in FILES.values() for save in SAVINGS.values()]
    samples += [f'id,board,note\n1,{SAMPLE},"a, b"\n2,{SAMPLE},\n'] * 10
    for data in mutants(samples, ROUNDS):
        ran = cli("change", "batch", "-", "--json", "--timeout", 2, stdin=data)
        assert ran.status in (0, 3) or "line " in ran.err or "workbook" in ran.err, data


@pytest.mark.parametrize("case", [MIRROR, TARGET])
def test_a_changed_table_file_is_never_trusted(case, cache):
    change.prepare(**case)
    expected, path = change.solve(**case), only_table(cache)
    sound = path.read_bytes()
    for data in mutants([sound], ROUNDS):
        coinsolve.release()
        path.write_bytes(data)
        assert solve_afresh(**case) == (expected, data != sound)
