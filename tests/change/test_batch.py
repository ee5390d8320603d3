"""What a batch of answers gives, beyond its lengths."""

import pickle

import pytest

from coinsolve import SearchLimitError, change
from coinsolve.change import Board
from tests.cases import DATA, SAMPLE, UNSOLVABLE


def test_a_batch_makes_a_data_frame():
    pandas = pytest.importorskip("pandas")
    boards = change.deal(50, seed=1)
    texts = [str(Board(board)) for board in boards]
    batch = change.solve_many(boards, moves=True)
    boards[:] = 0
    for each in (batch, pickle.loads(pickle.dumps(batch))):
        columns = pandas.DataFrame(each.to_dict()).to_dict("list")
        assert columns == {"board": texts, "length": batch.lengths.tolist(), "moves": batch.moves}
        assert (len(each), each.lengths.flags.writeable) == (50, False)
    assert b"_core.change" not in pickle.dumps(batch)


def test_a_batch_has_only_the_columns_that_it_knows():
    empty = change.solve_many([])
    assert (len(empty), list(empty.to_dict())) == (0, ["board", "length"])
    old = pickle.loads((DATA / "values_v1.pickle").read_bytes())[2]
    assert (len(old), list(old.to_dict())) == (1, ["length", "moves"])


def test_a_board_that_was_never_read_has_no_text():
    with pytest.raises(SearchLimitError) as caught:
        change.solve_many([SAMPLE] * 2, timeout=0)
    assert caught.value.partial.to_dict()["board"] == [SAMPLE, None]


def verify_nothing(boards, **keywords):
    return change.verify_many(boards, [""] * len(boards), **keywords)


@pytest.mark.parametrize(
    "call", [change.solve_many, change.lower_bounds, change.analyze_many, verify_nothing]
)
def test_tiles_without_a_target_get_one_warning(call):
    with pytest.warns(UserWarning, match='target="sorted"') as caught:
        call([UNSOLVABLE] * 3)
    assert [warning.filename for warning in caught] == [__file__]
    for boards in ([UNSOLVABLE, SAMPLE], ["1 2 X /"], []):  # any warning fails a test
        call(boards)
    call([UNSOLVABLE], target="sorted")
