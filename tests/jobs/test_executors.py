import functools
import io
import logging
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from coinsolve import InputError, SearchLimitError, _machine, change, fight
from coinsolve._call import Call
from coinsolve._executor import Done, map_slices
from coinsolve.change import Board, Tally
from tests.cases import SAMPLE, UNSOLVABLE
from tests.files.runs import run_file
from tests.jobs.runs import HARD, NEAR, PATIENCE, text_of, wait_until

WORKER_MEMORY = 1 << 30

each_executor = pytest.mark.parametrize(
    "executor",
    [
        "threads",
        pytest.param("processes", marks=pytest.mark.unsanitized),
        pytest.param("client", marks=pytest.mark.unsanitized),
    ],
    indirect=True,
)


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        LocalCluster(
            n_workers=2, memory_limit=WORKER_MEMORY, silence_logs=logging.CRITICAL, **options
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def executor(request):
    return request.getfixturevalue(request.param)


@each_executor
def test_a_batch_is_the_same_on_any_executor(executor):
    boards = [*change.deal(10, seed=3), UNSOLVABLE, SAMPLE, SAMPLE]
    reports = []
    batch = change.solve_many(boards, moves=True, executor=executor, progress=reports.append)
    assert batch == change.solve_many(boards, moves=True)
    assert (reports[-1].done, reports[-1].total) == (13, 13)


@each_executor
def test_coalitions_are_the_same_on_any_executor(executor):
    for position in (fight.Position.start(4, "1,5,10"), fight.Position([[1], [], [5]])):
        result = fight.coalitions(position, executor=executor)
        assert (result, result.nodes > 0) == (fight.coalitions(position), True)
    late = fight.coalitions(fight.Position.start(6), executor=executor, timeout=0.1)
    assert late.wins[0, 1, 2] is None


def search_endlessly(sign, call):
    sign.touch()
    try:
        change.solve(
            ENDLESS,
            target=ENDLESS_TARGET,
            timeout=2 * PATIENCE,
            memory=1 << 20,
            threads=1,
            progress=lambda _: call.report("searching", 0, 0),
        )
    finally:
        sign.unlink()


@each_executor
def test_running_tasks_stop_with_their_call(executor, tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))

    def work_for(start, _):
        return functools.partial(search_endlessly, folder / str(start))

    def give_up(_):
        wait_until(lambda: len(os.listdir(folder)) == 2)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        map_slices(executor, Call(), 6, work_for, print, give_up)
    wait_until(lambda: not os.listdir(folder))


def test_a_batch_that_ends_early_frees_its_pool():
    def give_up(_):
        raise ZeroDivisionError

    with ThreadPoolExecutor(1) as pool:
        limits = {"timeout": 2 * PATIENCE, "memory": 1 << 20, "progress": give_up}
        with pytest.raises(ZeroDivisionError):
            change.solve_many([ENDLESS] * 2, target=ENDLESS_TARGET, executor=pool, **limits)
        assert pool.submit(abs, -1).result(PATIENCE) == 1


def limits_of(call):
    return Done((os.getpid(), call.memory), 1)


def results_on(executor, call):
    results = {}
    map_slices(executor, call, 20, lambda *_: limits_of, results.__setitem__, lambda _: None)
    return [results[start] for start in range(20)]


@pytest.mark.unsanitized
def test_dask_does_not_take_equal_tasks_for_one(client):
    assert len({process for process, _ in results_on(client.get_executor(), Call())}) == 2


@pytest.mark.unsanitized
def test_a_task_on_dask_keeps_within_its_worker_s_memory(client):
    assert {memory for _, memory in results_on(client, Call())} == {WORKER_MEMORY // 4}
    assert {memory for _, memory in results_on(client, Call(memory=77))} == {77}


def test_a_local_pool_divides_the_default_memory(threads, monkeypatch):
    monkeypatch.setattr(_machine, "default_memory", lambda: 1000)
    assert {memory for _, memory in results_on(threads, Call())} == {500}


def test_a_pool_that_is_shut_down_ends_the_call():
    busy = threading.Event()
    pool = ThreadPoolExecutor(1)
    pool.submit(busy.wait)

    def shut_down(_):
        pool.shutdown(wait=False, cancel_futures=True)
        busy.set()

    with pytest.raises(CancelledError):
        change.solve_many([SAMPLE] * 2, executor=pool, progress=shut_down, timeout=20)


def test_what_cannot_run_tasks_is_refused():
    class InterpreterPoolExecutor(ThreadPoolExecutor):
        pass

    for executor, cause in [(4, "or a Dask Client"), (InterpreterPoolExecutor(), "subinterpreter")]:
        with pytest.raises(InputError, match=cause):
            change.solve_many([SAMPLE], executor=executor)


def boards_file(count):
    boards = [*map(Board, change.deal(count, seed=4)), UNSOLVABLE]
    return "id,board\n" + "".join(f"{n},{board}\n" for n, board in enumerate(boards))


@each_executor
def test_a_file_is_the_same_on_any_executor(executor):
    text, reports = boards_file(100) + f"7,oops\n8,{SAMPLE}\n", []
    spread = run_file(text, keep_going=True, executor=executor, progress=reports.append)
    assert spread == run_file(text, keep_going=True)
    assert spread.column("length")[-3:] == ["unsolvable", "invalid", "10"]
    assert (reports[-1].done, reports[-1].total) == (103, 103)


@pytest.mark.parametrize("flags", [{}, {"json": True, "notation": "gap"}, {"moves": False}])
def test_tasks_that_end_after_any_row_give_the_same_file(threads, monkeypatch, flags):
    monkeypatch.setattr("coinsolve._executor.TASK_SECONDS", 0)
    monkeypatch.setattr("coinsolve.change._file._run._HANDOVER_SECONDS", 0)
    text = f"{SAMPLE}\n{SAMPLE}\n" + "1 1 2 / 3 X 3 / 1 2 1\n" * 3
    text = (text + "1 2 / X 3 / 2 1\n") * 9 + "oops\n" + text
    keywords = {"approximate": True, "board_timeout": PATIENCE, **flags}
    spread = run_file(text, executor=threads, **keywords)
    assert spread.error.startswith("line 55")
    alone = run_file(text, **keywords)
    assert re.sub("[A-Z]", "?", spread.out) == re.sub("[A-Z]", "?", alone.out)  # moves may differ


def test_reading_stays_a_block_ahead(threads, monkeypatch):
    monkeypatch.setattr("coinsolve.change._file._run.PIECE", 200)
    source, output, ahead = io.StringIO(f"{SAMPLE}\n" * 1000), io.StringIO(), []

    def watch(_):
        ahead.append(source.tell() // len(f"{SAMPLE}\n") - output.getvalue().count("\n"))

    change.solve_file(source, output, executor=threads, progress=watch)
    assert 0 < max(ahead) < 200


@pytest.mark.filterwarnings("ignore:line 2 is unfinished")
@pytest.mark.parametrize("ending", [SearchLimitError, KeyboardInterrupt])
def test_rows_behind_a_hard_board_are_kept(threads, tmp_path, ending):
    def end_early(progress):
        if progress.done == 3:
            raise ending("enough")

    source, out = io.StringIO(f"{NEAR}\n{HARD}\n{NEAR}\n{NEAR}\n"), tmp_path / "out"
    keywords = {"target": "gap-first", "executor": threads, "memory": 1 << 20}
    with pytest.raises(ending):
        change.solve_file(source, out, progress=end_early, timeout=PATIENCE, **keywords)
    solved = f"{NEAR},1,A\n"
    expected = f"board,length,moves\n{solved}{HARD},unfinished,\n{solved * 2}"
    assert text_of(tmp_path / "out.partial") == expected

    source = io.StringIO(f"{NEAR}\n{HARD}\n" + f"{NEAR}\n" * 3)
    keywords |= {"resume": True, "board_timeout": 1e-9}
    assert change.solve_file(source, out, **keywords) == Tally(solved=4, unfinished=1)
    assert out.read_text() == expected + solved


def test_a_timeout_on_an_executor_marks_every_row(threads, monkeypatch):
    monkeypatch.setattr("coinsolve._call._GRACE_SECONDS", PATIENCE)
    source, output = io.StringIO(f"{HARD}\n" * 300), io.StringIO()
    with (
        pytest.raises(SearchLimitError) as caught,
        pytest.warns(UserWarning, match="so are 299"),
    ):
        change.solve_file(source, output, target="gap-first", executor=threads, timeout=0)
    assert (caught.value.limit, caught.value.partial) == ("time", Tally(unfinished=300))
    assert output.getvalue() == "board,length,moves\n" + f"{HARD},unfinished,\n" * 300


def test_a_pipe_is_answered_before_more_is_sent(threads):
    output, (reading, writing) = io.StringIO(), os.pipe()
    with open(reading, "rb") as source, ThreadPoolExecutor(1) as caller:
        with open(writing, "wb", 0) as feed:
            ran = caller.submit(change.solve_file, source, output, executor=threads)
            for count in (1, 2):
                feed.write(f"{SAMPLE}\n".encode())
                wait_until(lambda count=count: output.getvalue().count(SAMPLE) == count)
        assert ran.result() == Tally(solved=2)


def test_a_scheduler_needs_dask(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("change", "batch", "-", "--scheduler", "tcp://127.0.0.1:8786", stdin=SAMPLE)
    assert (ran.status, "coinsolve[dask]" in ran.err) == (2, True)


@pytest.mark.unsanitized
@pytest.mark.parametrize("address", ["", "nope://127.0.0.1:1", "127.0.0.1"])
def test_a_bad_address_is_refused(cli, address):
    ran = cli("change", "batch", "-", "--scheduler", address, stdin=SAMPLE)
    assert (ran.status, "address" in ran.err) == (2, True)


@pytest.mark.unsanitized
def test_the_command_runs_on_a_cluster(cli, client):
    text = boards_file(20)
    ran = cli("change", "batch", "-", "--scheduler", client.scheduler.address, stdin=text)
    assert (ran.status, ran.out) == (0, run_file(text).out)


@pytest.mark.unsanitized
def test_a_worker_that_is_killed_costs_no_row(client):
    text, victims = boards_file(400), [min(client.run(os.getpid).values())]

    def kill_midway(progress):
        if progress.done >= 100 and victims:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    assert run_file(text, executor=client, progress=kill_midway) == run_file(text)
    assert not victims


@pytest.mark.unsanitized
def test_a_result_whose_worker_dies_as_it_is_fetched_is_worked_out_again(client, monkeypatch):
    from distributed import cfexecutor

    cascade, losses = cfexecutor._cascade_future, ["lost"] * 3

    def lose_some(future, own_future):
        if losses:
            future = SimpleNamespace(_result=future._result, status=losses.pop())
        return cascade(future, own_future)

    monkeypatch.setattr(cfexecutor, "_cascade_future", lose_some)
    text = boards_file(40)
    assert run_file(text, executor=client) == run_file(text)
    assert not losses
