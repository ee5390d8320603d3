"""What a batch of answers gives, beyond its lengths."""

import pickle

import pytest

from coinsolve import SearchLimitError, change
from coinsolve.change import Board
from tests.cases import DATA, SAMPLE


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
