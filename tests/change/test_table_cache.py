import json
import os
import random
import shutil
import subprocess
import sys

import pytest

import coinsolve
from coinsolve import change, reference
from tests.cases import DATA, SAMPLE, board_of, run_python

MIRROR = {"board": "1 1 5 / 10 1 5 / 10 1 X"}
TARGET = {"board": "1 2 3 / 4 5 X", "target": "X 1 2 / 4 5 3"}


def only_table(cache):
    (path,) = cache.iterdir()
    return path


def solve_afresh(**case):
    """The solution, and whether a table had to be computed for it."""
    coinsolve.release()
    reports = []
    solution = change.solve(**case, method="table", progress=reports.append)
    return solution, any(report.stage.startswith("building") for report in reports)


@pytest.mark.parametrize("case", [MIRROR, TARGET])
def test_a_prepared_table_is_read_not_built(case):
    expected, built = solve_afresh(**case)
    assert built
    change.prepare(**case)
    assert solve_afresh(**case) == (expected, False)


@pytest.mark.parametrize("case", [MIRROR, TARGET])
def test_format_version_1_still_opens(case, cache):
    shutil.copytree(DATA / "tables_v1", cache)
    assert solve_afresh(**case) == (reference.change.solve(**case), False)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:8] + b"\2" + data[9:],  # a later version
        lambda data: data[:40] + b"?" + data[41:],  # another table's key
        lambda data: data[:256] + bytes(len(data) - 256),
        lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
    ],
)
def test_a_damaged_file_is_rebuilt(damage, cache):
    change.prepare(**MIRROR)
    expected, path = change.solve(**MIRROR), only_table(cache)
    coinsolve.release()
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    assert solve_afresh(**MIRROR) == (expected, True)
    change.prepare(**MIRROR)
    assert path.read_bytes() == sound


def test_a_table_serves_no_group_with_a_coin_on_its_gap():
    board, target = "4 1 5 3 / 6 2 4 X", "1 5 6 4 / 3 4 2 X"
    change.prepare(target, target=target, memory=300_000)
    assert 0 < change.lower_bounds([board], target=target)[0] <= 22
    assert change.solve(board, target=target) == reference.change.solve(board, target=target)


def random_puzzle(rng):
    """Some boards and their goal, with few or many like coins."""
    rows, cols = rng.choice([(2, 4), (2, 4), (3, 3), (3, 3), (4, 2)])
    values = rng.randint(3, 9)
    cells = [0, *(rng.randint(1, values) for _ in range(rows * cols - 1))]
    target, *boards = (board_of(rng.sample(cells, len(cells)), cols) for _ in range(20))
    return boards, None if rows % 2 and rng.random() < 0.2 else target


def test_many_puzzles_share_one_cache(monkeypatch):
    rng = random.Random(1)
    puzzles = [random_puzzle(rng) for _ in range(120)]
    with monkeypatch.context() as alone:
        alone.setenv("COINSOLVE_CACHE", "off")
        exact = [change.solve_many(b, target=t, method="table", moves=True) for b, t in puzzles]
    cases = [*zip(puzzles, exact, strict=True)] * 3
    for (boards, target), expected in rng.sample(cases, len(cases)):
        coinsolve.release()
        limits = {"target": target, "memory": rng.choice([100_000, 200_000, 300_000])}
        assert (change.lower_bounds(boards, **limits) <= expected.lengths).all()
        assert change.solve_many(boards, moves=True, **limits) == expected
        change.prepare(boards[0], **limits)


def test_a_cache_that_cannot_be_written_costs_only_time(cache, cli):
    cache.write_text("a file, where the folder should be")
    tables = json.loads(cli("change", "prepare", SAMPLE, "--json").out)["tables"]
    assert [table["stored"] for table in tables] == [False]
    assert change.solve(SAMPLE).length == 10


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file size limit")
def test_a_full_disk_leaves_nothing_behind(cache):
    code = """
        import resource, sys
        from coinsolve import change
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        change.prepare(sys.argv[1])
        print(change.solve(sys.argv[1]).length)
    """
    assert run_python(code, SAMPLE) == "10"
    assert list(cache.iterdir()) == []


def test_racing_processes_leave_one_sound_table(cache):
    command = [sys.executable, "-m", "coinsolve", "change", "prepare", SAMPLE]
    racers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [racer.wait() for racer in racers] == [0] * 4
    assert only_table(cache).suffix == ".table"
    assert solve_afresh(board=SAMPLE)[1] is False


def test_the_cap_drops_the_least_recently_used(cache, monkeypatch):
    change.prepare(**MIRROR)
    old = only_table(cache)
    monkeypatch.setenv("COINSOLVE_CACHE_SIZE", str(old.stat().st_size + 10))
    change.prepare(**TARGET)
    assert only_table(cache) != old


@pytest.mark.skipif(sys.platform != "linux", reason="the folder differs by platform")
def test_the_default_folder_is_the_user_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("COINSOLVE_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    change.prepare(**MIRROR)
    assert only_table(tmp_path / "coinsolve").suffix == ".table"


def test_off_stores_nothing(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COINSOLVE_CACHE", "off")
    change.prepare(SAMPLE)
    assert os.listdir(tmp_path) == []
    assert cli("cache", "info").out == "The cache is off.\n"


def test_clear_touches_only_our_files(cache, cli):
    change.prepare(SAMPLE)
    size = only_table(cache).stat().st_size
    foreign = {"notes.txt", "coinsolve-mine.table"}
    for name in foreign:
        (cache / name).write_text("keep")
    info = json.loads(cli("cache", "info", "--json").out)
    assert (info["files"], info["bytes"]) == (1, size)
    assert cli("cache", "clear").status == 0
    assert set(os.listdir(cache)) == foreign
