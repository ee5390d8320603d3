"""Holds each release to its promises: its interface works, and what it stored opens."""

import dataclasses
import inspect
import json
import pickle
import random
import shutil

import pytest

import coinsolve
from bench.cases.walks import wander
from coinsolve import Progress, SearchLimitError, change, fight
from coinsolve.change import Board
from coinsolve.fight import Move, Position
from tests.cases import DATA, FIFTEEN, SAMPLE
from tests.project import interface

RELEASES = [json.loads(path.read_text()) for path in sorted(DATA.glob("interface_v*.json"))]


def accepts(new, old):
    """Whether every call that suits the old parameters means the same with the new ones."""
    old = [each for each in old if not each[0].startswith("_")]
    positional = [each for each in old if each[1] != "KEYWORD_ONLY"]
    added = [each for each in new if each not in old]
    return (
        new[: len(positional)] == positional
        and all(each in new for each in old)
        and all(default is not None for _, _, default in added)
    )


def test_names_and_signatures_still_hold():
    today = interface.signatures()
    for release in RELEASES:
        assert set(release["signatures"]) <= set(today)
        for name, old in release["signatures"].items():
            assert old is None or accepts(today[name], old), name


@pytest.mark.parametrize("part", interface.LISTS)
def test_flags_json_keys_and_the_c_api_still_hold(part):
    released = {line for release in RELEASES for line in release[part]}
    assert released - set(interface.LISTS[part]()) == set()


def one_of_each():
    small = Position.start(2, "2x1,1x5")
    batch = change.solve_many([SAMPLE], moves=True)
    return [
        Board.parse(SAMPLE),
        change.solve(SAMPLE),
        batch,
        change.census("2x1,2x5,1x10", 3, 2),
        small,
        Move(10, (5, 1)),
        fight.solve(small),
        fight.coalitions(small),
        fight.tabulate(small),
        Progress("boards", 1, 2),
        coinsolve.IllegalMoveError("no"),
        coinsolve.UnsolvableError("parity"),
        SearchLimitError("late", lower_bound=7, partial=batch),
        coinsolve.CoinsolveError("any"),
        coinsolve.InputError("bad"),
        change.approximate("1 5 / 10 1 / X 5", timeout=None),
        Board.parse(SAMPLE).steps("H")[0],
        change.Tally(1, 2, 3, 4),
        fight.advise(Position([[1, 1, 10], [1, 5]], [1, 1, 5]), timeout=60),
        change.verify_many([SAMPLE] * 2, ["HGCBAEFBCG", "H?"]),
        change.solve_many([SAMPLE], moves=True, notation="gap"),
        change.solve(SAMPLE, notation="gap"),
        change.approximate("1 5 / 10 1 / X 5", timeout=None, notation="coin"),
        fight.tabulate(small),
        coinsolve.IllegalMoveError("no", index=3),
    ]


def comparable(values):
    return [(type(v), v.args, vars(v)) if isinstance(v, Exception) else v for v in values]


def stored_values():
    names = ["values_v1.pickle", "base_errors_v1.pickle", "values_v2.pickle", "values_v3.pickle"]
    return [value for name in names for value in pickle.loads((DATA / name).read_bytes())]


def test_values_results_and_errors_survive_pickling():
    values = one_of_each()
    assert comparable(pickle.loads(pickle.dumps(values))) == comparable(values)


def test_no_result_has_a_private_field():
    results = filter(dataclasses.is_dataclass, one_of_each())
    assert [key for each in results for key in dataclasses.asdict(each) if key[0] == "_"] == []


def test_no_pickle_names_a_private_module():
    classes = [thing for _, thing in interface.public_things() if inspect.isclass(thing)]
    assert [cls for cls in classes if "._" in cls.__module__] == []


def test_a_pickle_of_every_released_type_still_opens():
    stored = stored_values()
    assert comparable(stored) == comparable(one_of_each())
    assert stored[1]._repr_svg_() == change.solve(SAMPLE)._repr_svg_()
    assert stored[20].to_dict()["board"] == [SAMPLE]
    assert stored[21].to_svg() == change.solve(SAMPLE, notation="gap").to_svg()
    assert (stored[9].nodes, stored[9].seconds_left, stored[12].limit) == (0, None, None)
    released = {
        thing
        for name, thing in interface.public_things()
        if inspect.isclass(thing) and name in RELEASES[-1]["signatures"]
    }
    assert set(map(type, stored)) == released


def test_prepared_tables_still_give_a_warm_start(cache):
    rng = random.Random(1)
    boards = [wander(Board.parse(FIFTEEN), 60, rng) for _ in range(40)]
    cold = change.solve_many(boards, target=FIFTEEN, moves=True)
    coinsolve.release()
    shutil.rmtree(cache, ignore_errors=True)
    shutil.copytree(DATA / "prepared_v1", cache)
    reports = []
    warm = change.solve_many(
        boards, target=FIFTEEN, moves=True, memory=2 << 20, threads=1, progress=reports.append
    )
    assert warm == cold
    last_table = [report.stage for report in reports if "table" in report.stage][-1]
    assert last_table.startswith("loading table 3 of 3")
