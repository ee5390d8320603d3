import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from coinsolve import InputError, SearchLimitError, change
from coinsolve.change import Board
from tests.cases import SAMPLE, read_table

SMALL = "1 X / 5 5 / 1 5"
LARGE = read_table("mirror_5x5.tsv")[0]["board"]


def replay(boards, solutions):
    """Play all solutions at once, checking that each move is legal."""
    cols = boards.shape[2]
    cells = boards.reshape(len(boards), -1).copy()
    for step in range(max(map(len, solutions))):
        moving = np.array([i for i, moves in enumerate(solutions) if len(moves) > step])
        coin = np.array([ord(solutions[i][step]) - ord("A") for i in moving])
        gap = cells[moving].argmin(axis=1)
        assert (abs(coin // cols - gap // cols) + abs(coin % cols - gap % cols) == 1).all()
        cells[moving, gap], cells[moving, coin] = cells[moving, coin], 0
    return cells.reshape(boards.shape)


@pytest.mark.threaded
def test_both_methods_solve_every_usual_shuffle_alike():
    boards = change.shuffles()
    searched = change.solve_many(boards, method="ida", moves=True, threads=3)
    assert searched == change.solve_many(boards, method="table", moves=True)
    assert (searched.lengths.dtype, searched.lengths.sum()) == (np.int16, 392_362)
    assert Counter(searched.lengths.tolist()) == change.census().histogram
    assert list(map(len, searched.moves)) == searched.lengths.tolist()
    finals = replay(boards, searched.moves)
    assert (finals == finals[:, ::-1]).all()


def test_every_usual_state_can_be_solved():
    coins = change.shuffles().reshape(-1, 12)[:, :11]
    states = np.concatenate([np.insert(coins, gap, 0, axis=1) for gap in range(12)])
    lengths = change.solve_many(states).lengths
    assert (len(lengths), (lengths == 0).sum(), lengths.min(), lengths.max()) == (
        415_800,
        360,
        0,
        20,
    )


@pytest.mark.parametrize("name", ["mirror_3x6.tsv", "mirror_5x4.tsv", "mirror_5x5.tsv"])
def test_independent_lengths_on_large_boards(name):
    cases = read_table(name)
    boards = np.array([Board.parse(case["board"]).grid for case in cases])
    batch = change.solve_many(boards, moves=True)
    assert batch.lengths.tolist() == [int(case["length"]) for case in cases]
    finals = replay(boards, batch.moves)
    assert (finals == finals[:, ::-1]).all()


def test_shapes_and_coins_may_differ():
    cases = read_table("mirror_small.tsv")
    batch = change.solve_many((case["board"] for case in cases), moves=True)
    solvable = [case["length"] != "unsolvable" for case in cases]
    assert batch.solved.tolist() == solvable
    assert batch.moves == [
        c["moves"] if ok else None for c, ok in zip(cases, solvable, strict=True)
    ]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "u4", "i8", "u8"])
def test_any_integer_dtype_and_strides(dtype):
    boards = change.deal(50, seed=1)
    expected = [change.solve(board).length for board in boards]
    strided = np.asfortranarray(np.repeat(boards, 2, axis=0).astype(dtype))[::-2]
    assert change.solve_many(strided).lengths.tolist() == expected[::-1]


@pytest.mark.parametrize("form", [np.array, list])
@pytest.mark.parametrize("target", ["sorted", "gap-first"])
def test_a_named_target_follows_each_board_s_coins(form, target):
    sets = [
        change.deal(4, coins, 2, 3, seed=1) for coins in ("1,2,3,4,5", "2x1,5,7,9", "1,2,3,4,9")
    ]
    boards = np.stack(sets, axis=1).reshape(-1, 2, 3)
    expected = [
        None if change.obstacle(board, target=target) else change.solve(board, target=target).moves
        for board in boards
    ]
    assert change.solve_many(form(boards), target=target, moves=True).moves == expected


def test_data_frames_of_cells():
    pandas = pytest.importorskip("pandas")
    boards = change.deal(5, seed=1)
    cells = pandas.DataFrame(boards.reshape(5, 12))
    named = cells.add_prefix("c").assign(id=7).iloc[:, ::-1]
    for frame in (cells, named, cells.replace(0, np.nan), cells.astype(str).replace("0", "X")):
        assert change.solve_many(frame, moves=True) == change.solve_many(boards, moves=True)
    assert change.solve(pandas.DataFrame(boards[0])) == change.solve(boards[0])
    for bad, cause in [(cells + 0.5, "fraction"), (pandas.DataFrame([SAMPLE]), "a cell a column")]:
        with pytest.raises(InputError, match=cause):
            change.solve_many(bad)


def test_flat_boards_of_no_usual_size_are_refused():
    with pytest.raises(InputError, match="3 cells make no usual shape"):
        change.solve_many(np.array([[1, 5, 0]]))
    assert change.solve_many(np.array([[[1, 5, 0]]])).lengths.tolist() == [0]


def test_a_spelled_out_byte_order():
    boards = change.deal(3, seed=1)
    spelled = boards.view(boards.dtype.newbyteorder("S").newbyteorder("S"))
    assert change.solve_many(spelled) == change.solve_many(boards)


def test_no_boards():
    for nothing in ([], np.empty((0, 3, 4), int)):
        batch = change.solve_many(nothing, moves=True)
        assert (batch.lengths.tolist(), batch.moves) == ([], [])


@pytest.mark.parametrize(
    ("value", "cause"), [(0, "exactly one gap"), (-1, "from 0 to"), (2**32 + 1, "from 0 to")]
)
def test_a_bad_board_is_named_by_its_index(value, cause):
    boards = change.shuffles().astype(np.int64)
    boards[20_000, 0, 0] = value
    with pytest.raises(InputError, match=f"index 20000: .*{cause}"):
        change.solve_many(boards)


def test_bad_batches():
    boards = change.deal(3, seed=1)
    for bad, cause in [
        (boards / 1, "integer dtype"),
        (boards > 0, "integer"),
        (SAMPLE, "a list of"),
    ]:
        with pytest.raises(InputError, match=cause):
            change.solve_many(bad)
    boards[2, 0, 0] = 7
    with pytest.raises(InputError, match="index 2: the target must hold"):
        change.solve_many(boards, target=boards[0])


def test_shuffles_come_in_lexicographic_order():
    expected = [[*order, 0] for order in sorted(set(itertools.permutations([1, 1, 5, 5, 10])))]
    boards = change.shuffles([10, 5, 1, 5, 1], 2, 3)
    assert (boards.dtype, boards.shape) == (np.int32, (30, 2, 3))
    for start, stop in [(0, None), (7, 19), (29, 99), (12, 3)]:
        part = change.shuffles("2x1,2x5,10", 2, 3, start=start, stop=stop)
        assert part.reshape(-1, 6).tolist() == expected[start:stop]


def test_shuffles_past_64_bits():
    last = change.shuffles(range(1, 25), 5, 5, start=620448401733239439360000 - 1)
    assert last.ravel().tolist() == [*range(24, -1, -1)]
    with pytest.raises(InputError, match="start and stop"):
        change.shuffles(range(1, 25), 5, 5)


def test_a_seed_always_deals_the_same():
    assert [str(Board(grid)) for grid in change.deal(2, seed=2026)] == [
        "5 1 5 25 / 10 5 1 1 / 10 1 5 X",
        "1 5 10 1 / 5 25 1 10 / 5 1 5 X",
    ]


def test_deals_are_uniform():
    counts = Counter(map(bytes, change.deal(60_000, "1,2,3", 2, 2, seed=0)))
    assert len(counts) == 6
    assert all(abs(count - 10_000) < 400 for count in counts.values())
    assert change.deal(20).tolist() != change.deal(20).tolist()


@pytest.mark.parametrize("pooled", [False, True])
def test_a_memory_limit_keeps_the_answers_so_far(pooled):
    limits = {"method": "table", "memory": 1 << 20}
    with ThreadPoolExecutor(2) as pool, pytest.raises(SearchLimitError) as caught:
        change.solve_many([SMALL, LARGE], moves=True, executor=pool if pooled else None, **limits)
    partial = caught.value.partial
    assert (partial.lengths.tolist(), partial.moves) == ([1, -2], ["D", None])
    assert caught.value.limit == "memory"


def test_a_timeout_keeps_the_answers_so_far():
    boards = [Board.parse(ENDLESS_TARGET).play("B"), ENDLESS]
    with pytest.raises(SearchLimitError) as caught:
        change.solve_many(boards, target=ENDLESS_TARGET, moves=True, timeout=0.5, memory=1 << 20)
    partial = caught.value.partial
    assert (partial.lengths.tolist(), partial.moves) == ([1, -2], ["A", None])
    assert caught.value.limit == "time"


@pytest.mark.parametrize("label", [change.solve_many, change.lower_bounds, change.analyze_many])
def test_the_timeout_holds_among_boards_whose_coins_all_differ(label):
    boards = np.random.default_rng(1).integers(1, 1000, (300_000, 4, 4))
    boards[:, 3, 3] = 0
    with pytest.raises(SearchLimitError) as caught:
        label(boards, target="sorted", timeout=0.05)
    assert len(getattr(caught.value.partial, "lengths", caught.value.partial)) == len(boards)


@pytest.mark.parametrize(
    ("boards", "covered"),
    [([SAMPLE] * 3, 3), (change.shuffles(), 34_650), (itertools.repeat(SAMPLE), 1)],
    ids=["list", "array", "endless"],
)
def test_a_timeout_stops_the_reading_of_boards(boards, covered):
    with pytest.raises(SearchLimitError, match="being read") as caught:
        change.solve_many(boards, moves=True, timeout=0)
    partial = caught.value.partial
    assert (partial.lengths.tolist(), partial.moves) == ([-2] * covered, [None] * covered)
