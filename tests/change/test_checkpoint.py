"""A board's search, stopped and taken up again."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

import coinsolve
from coinsolve import InputError, SearchLimitError, UnsolvableError, change
from tests.cases import DATA, FIFTEEN, SAMPLE, UNSOLVABLE

# With no memory for tables, this takes millions of nodes.
BOARD = "12 10 6 7 / 11 5 4 14 / 9 8 2 3 / 13 15 1 X"
PLAIN = {"target": FIFTEEN, "memory": 0}
FIXTURE = DATA / "change_checkpoint_v1.bin"


class Stop(Exception):
    pass


def run_until(nodes, path, **limits):
    """The solution, or None if the search was stopped; and the nodes that it took."""
    seen = [0]

    def listen(progress):
        seen.append(progress.nodes)
        if progress.nodes >= nodes:
            raise Stop

    try:
        solution = change.solve(BOARD, checkpoint=path, progress=listen, **PLAIN | limits)
    except Stop:
        return None, seen[-1]
    return solution, solution.nodes


@pytest.fixture(scope="module")
def whole():
    return change.solve(BOARD, threads=1, **PLAIN)


@pytest.mark.threaded
@pytest.mark.parametrize("threads", [[1] * 6, [2, 1, 3, 2, 1, 1]])
def test_stops_cost_few_nodes(whole, threads, tmp_path):
    path, total, solution = tmp_path / "search", 0, None
    for run, count in enumerate(threads):
        solution, nodes = run_until(whole.nodes / (7 if run < 5 else 0.5), path, threads=count)
        total += nodes
        assert path.exists() == (solution is None)
        if solution:
            break
    assert run > 0
    assert solution == whole
    assert total <= (1.02 if max(threads) == 1 else 1.5) * whole.nodes


def test_a_stop_at_the_last_report_keeps_the_work(whole, tmp_path):
    path = tmp_path / "search"
    assert run_until(whole.nodes, path, threads=1) == (None, whole.nodes)
    solution, nodes = run_until(2 * whole.nodes, path, threads=1)
    assert solution == whole
    assert nodes < whole.nodes / 50


def test_the_first_format_goes_on_with_or_without_tables(whole, tmp_path):
    path = shutil.copy(FIXTURE, tmp_path)
    resumed = change.solve(BOARD, checkpoint=path, threads=1, **PLAIN)
    assert resumed == whole
    assert resumed.nodes < whole.nodes / 2
    assert change.solve(BOARD, target=FIFTEEN, checkpoint=shutil.copy(FIXTURE, tmp_path)) == whole


def test_a_timeout_keeps_the_proved_bound(whole, tmp_path):
    path = shutil.copy(FIXTURE, tmp_path)
    for _ in range(2):
        with pytest.raises(SearchLimitError) as caught:
            change.solve(BOARD, checkpoint=path, timeout=0, **PLAIN)
        assert (caught.value.lower_bound, caught.value.limit) == (48, "time")


@pytest.mark.parametrize(
    ("board", "target"), [(BOARD, "sorted"), (FIFTEEN, FIFTEEN), (SAMPLE, None), (UNSOLVABLE, None)]
)
def test_another_question_is_refused(board, target, tmp_path):
    path = shutil.copy(FIXTURE, tmp_path)
    with pytest.raises(InputError, match="another question"):
        change.solve(board, target=target, checkpoint=path)
    assert (tmp_path / FIXTURE.name).read_bytes() == FIXTURE.read_bytes()


def test_no_damaged_file_is_trusted(tmp_path):
    sound, path = FIXTURE.read_bytes(), tmp_path / "search"
    flipped = [sound[:at] + bytes([sound[at] ^ 2]) + sound[at + 1 :] for at in range(0, 200, 3)]
    for damaged in [*flipped, sound[:-8], sound[:20], b""]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="checkpoint"):
            change.solve(BOARD, checkpoint=path, **PLAIN)
        assert path.read_bytes() == damaged


def test_an_answer_leaves_no_file(tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    assert change.solve(SAMPLE, checkpoint=folder / "search").length == 10
    with pytest.raises(UnsolvableError):
        change.solve(UNSOLVABLE, checkpoint=folder / "search")
    assert list(folder.iterdir()) == []


def test_the_command_takes_a_checkpoint(cli, whole, tmp_path):
    path = tmp_path / "search"
    command = ("change", "solve", BOARD, "--target", FIFTEEN, "--checkpoint", path)
    assert cli(*command, "--timeout", 0).status == 3
    assert path.exists()
    assert "--checkpoint" in cli(*command, "--approximate").err
    assert whole.moves in cli(*command).out
    assert not path.exists()


def test_a_search_holds_its_file_from_the_start(tmp_path):
    def intrude(_):
        change.solve(SAMPLE, checkpoint=tmp_path / "search")

    with pytest.raises(InputError, match="in use"):
        change.solve(BOARD, checkpoint=tmp_path / "search", progress=intrude, **PLAIN)


def test_a_search_deletes_only_what_it_made(cli, tmp_path):
    mine = [tmp_path / "search.partial", tmp_path / "moves.svg.partial"]
    for path in mine:
        path.write_text("mine")
    files = ("--checkpoint", tmp_path / "search", "--svg", tmp_path / "moves.svg")
    assert cli("change", "solve", SAMPLE, *files, "--timeout", 0).status == 3
    assert cli("change", "solve", SAMPLE, *files).status == 0
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    "command",
    [("change", "solve", SAMPLE), ("fight", "solve"), ("fight", "coalitions", "--json")],
    ids=" ".join,
)
def test_the_file_stays_until_the_answer_is_printed(command, cli, tmp_path, monkeypatch):
    path = tmp_path / "search"
    with monkeypatch.context() as closed:
        closed.setattr(sys, "stdout", None)
        assert cli(*command, "--checkpoint", path).status == 2
    assert path.exists()
    assert cli(*command, "--checkpoint", path).status == 0
    assert not path.exists()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.unsanitized
def test_an_orphan_does_not_keep_the_file_in_use(tmp_path):
    code = """if True:
        import os, signal, sys
        from coinsolve import change

        def fork_and_die(_):
            if os.fork() == 0:
                print("forked", flush=True)
                sys.stdin.read()
            os.kill(os.getpid(), signal.SIGKILL)

        change.solve(sys.argv[1], checkpoint=sys.argv[2], progress=fork_and_die)
    """
    command = [sys.executable, "-c", code, SAMPLE, tmp_path / "search"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as caller:
        assert (caller.stdout.readline(), caller.wait()) == (b"forked\n", -signal.SIGKILL)
        assert change.solve(SAMPLE, checkpoint=tmp_path / "search").length == 10


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file that cannot be read")
def test_a_read_error_is_not_called_damage():
    with pytest.raises(InputError, match="cannot be read: "):
        change.solve(SAMPLE, checkpoint="/proc/self/mem")


def test_progress_gives_the_length_the_nodes_and_a_forecast(whole):
    coinsolve.release()
    reports = []
    change.solve(BOARD, threads=1, progress=reports.append, **PLAIN)
    assert (reports[-1].stage, reports[-1].done) == ("bound", whole.length)
    assert [each.nodes for each in reports] == sorted(each.nodes for each in reports)
    assert reports[-1].nodes == whole.nodes
    assert any(each.seconds_left for each in reports)
