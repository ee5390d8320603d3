"""How the package behaves inside another program. No test here times a search against a target;
the long waits only tell a search that stops from one that never would."""

import contextlib
import importlib
import os
import pickle
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import coinsolve
from bench.cases.long_jobs import LONG_JOBS
from coinsolve import Progress, SearchLimitError, _core, change, fight
from coinsolve._call import Call
from coinsolve._progress import Bar
from coinsolve.fight import Position
from tests.cases import SAMPLE, read_table, run_python

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

each_long_job = pytest.mark.parametrize("job", LONG_JOBS.values(), ids=LONG_JOBS)


def still_works():
    return (change.solve(SAMPLE).length, fight.solve(Position.start()).plies) == (10, 49)


@pytest.mark.threaded
@each_long_job
def test_a_timeout_stops_any_job(job):
    with pytest.raises(SearchLimitError, match="timeout") as raised:
        job(timeout=0.1, threads=2)
    assert pickle.loads(pickle.dumps(raised.value)).limit == "time"
    assert still_works()


@each_long_job
def test_ctrl_c_stops_any_job(job):
    # The timer's thread can only run if the search has let go of the GIL.
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        job(timeout=60, threads=1)  # on many cores, some of the jobs would end first
    timer.join()
    assert still_works()


@pytest.mark.threaded
@each_long_job
def test_a_progress_callback_that_raises_ends_any_job(job):
    reports = []

    def listen(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        job(progress=listen, threads=2)
    assert [type(report) for report in reports] == [Progress] * 3
    assert still_works()


def test_progress_is_silent_unless_asked_for(capfd):
    change.census()
    assert capfd.readouterr() == ("", "")
    change.census(progress=True)
    out, err = capfd.readouterr()
    assert (out, "census" in err) == ("", True)


def test_progress_counts_the_nodes_of_the_whole_call():
    reports = []
    boards = [SAMPLE, read_table("mirror_5x4.tsv")[0]["board"]]  # one engine call for each shape
    batch = change.solve_many(boards, method="ida", progress=reports.append)
    counts = [report.nodes for report in reports]
    assert counts == sorted(counts)
    assert counts[-1] == batch.nodes > 0
    assert 0 < reports[0].seconds <= reports[-1].seconds <= batch.seconds


def test_a_stage_is_forecast_by_its_own_pace(monkeypatch):
    reports = []
    call = Call(progress=reports.append)
    steps = [(5, "table", 0, 4), (7, "table", 1, 4), (20, "boards", 50, 90), (22, "boards", 60, 90)]
    for now, *step in [*steps, (23, "bound", 40, 0), (24, "bound", 42, 0)]:
        monkeypatch.setattr(call, "seconds", lambda now=now: now)
        call.report(*step)
    assert [report.seconds_left for report in reports] == [None, 6, None, 6, None, None]


def test_the_bar_shows_the_nodes_and_the_time_left(capsys):
    with contextlib.closing(Bar()) as bar:
        bar(Progress("bound", 96, None, nodes=1_234_567, seconds_left=3725.2))
    assert "96, 1,234,567 nodes, 1:02:05 left" in capsys.readouterr().err


@pytest.mark.threaded
def test_many_threads_may_call_at_once():
    def work(case):
        if case["length"] == "25":
            coinsolve.release()
        return str(change.solve(case["board"], threads=2).length), still_works()

    cases = read_table("mirror_5x4.tsv")[:24]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, cases)) == [(case["length"], True) for case in cases]


@on_linux
@pytest.mark.unsanitized
def test_a_child_forked_during_a_search_works():
    code = """
        import os, threading, time, warnings
        from tests.host.test_host import LONG_JOBS, change, still_works
        warnings.simplefilter("ignore")
        threading.Thread(target=LONG_JOBS["batch"], daemon=True).start()
        for _ in range(5):
            time.sleep(0.02)
            if os.fork() == 0:
                solved = change.solve_many(change.shuffles(), threads=2).solved.all()
                os._exit(0 if solved and still_works() else 1)
            print(os.wait()[1], end="")
    """
    assert run_python(code) == "00000"


@pytest.mark.unsanitized
def test_threads_may_make_the_first_calls_at_once():
    """Each of these calls imports what it needs."""
    code = """
        import contextlib, io, sys, threading, typing
        from coinsolve import change, fight
        small = fight.Position.start(2, "2x1,1x5")
        calls = [
            lambda: change.solve_many([sys.argv[1]]),
            lambda: change.deal(1),
            lambda: change.solve_file(io.StringIO(sys.argv[1]), io.StringIO()),
            lambda: change.census(output=io.StringIO()).win_probability(),
            lambda: change.solve(sys.argv[1]).to_svg(),
            lambda: fight.tabulate(small, progress=True),
            lambda: typing.get_type_hints(change.solve_many),
            small.to_svg,
        ] * 2
        start, results = threading.Barrier(len(calls)), []
        def run(call):
            start.wait()
            results.append(call())
        threads = [threading.Thread(target=run, args=[call]) for call in calls]
        sys.setswitchinterval(1e-5)
        with contextlib.redirect_stderr(io.StringIO()):
            for step in (threading.Thread.start, threading.Thread.join):
                for thread in threads:
                    step(thread)
        print(len(results))
    """
    assert run_python(code, SAMPLE) == "16"


@on_linux
@pytest.mark.unsanitized
def test_a_child_forked_while_a_first_call_loads_numpy_works():
    code = """
        import os, signal, sys, threading, time, warnings
        from coinsolve import change
        warnings.simplefilter("ignore")
        threading.Thread(target=change.solve_many, args=[sys.argv[1:]]).start()
        while "numpy" not in sys.modules:
            time.sleep(0.001)
        if os.fork() == 0:
            signal.alarm(30)
            os._exit(int(change.solve_many(sys.argv[1:]).lengths[0]))
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert run_python(code, SAMPLE) == "10"


@pytest.mark.unsanitized
def test_python_can_exit_while_daemon_threads_search():
    code = """
        import os, queue, threading, time
        from coinsolve import fight
        class SlowToGo:
            def __del__(self, now=time.monotonic, write=os.write):
                end = now() + 0.2
                while now() < end:  # by now, Python may refuse to sleep or to wait for a lock
                    write(1, b"")
                write(1, b"done")
        last = SlowToGo()
        fight.solve(fight.Position.start(3), team=[0])  # so that no thread is left importing
        reports = queue.SimpleQueue()
        for progress in (None, reports.put):
            keywords = {"team": (0, 1, 2), "progress": progress}
            start = fight.Position.start(6)
            threading.Thread(target=fight.solve, args=[start], kwargs=keywords, daemon=True).start()
        reports.get()
    """
    assert run_python(code) == "done"


@on_linux
@pytest.mark.unsanitized
@pytest.mark.parametrize("job", ["search", "prepare", "team", "duel"])
def test_memory_holds(job):
    code = """
        import contextlib, sys
        from bench.tracking.memory import peak_bytes, reset_peak
        from tests.host.test_host import LONG_JOBS, SearchLimitError
        before = reset_peak()
        with contextlib.suppress(SearchLimitError):
            LONG_JOBS[sys.argv[1]](memory=24 << 20, timeout=1)
        print(peak_bytes() - before)
    """
    assert int(run_python(code, job)) < 26 << 20


@on_linux
@pytest.mark.unsanitized
def test_a_failed_allocation_is_an_exception():
    code = """
        import resource, numpy
        from tests.host.test_host import LONG_JOBS, SearchLimitError, still_works
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + (40 << 20),) * 2)
        for job in ("census", "tabulate"):
            try:
                LONG_JOBS[job](memory=1 << 40)
            except SearchLimitError as error:
                print("no more memory" in str(error), error.limit, still_works(), end=" ")
    """
    assert run_python(code) == "True memory True True memory True"


@on_linux
@pytest.mark.unsanitized
@pytest.mark.skipif(
    sysconfig.get_config_var("Py_GIL_DISABLED") == 1, reason="this Python alone reserves 1 GB"
)
@pytest.mark.parametrize(("megabytes", "threads"), [(300, 64), (500, 8)])
def test_threads_leave_a_limited_address_space_to_the_search(megabytes, threads):
    code = """
        import os, resource, sys
        from coinsolve import fight
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]) * 10**6,) * 2)
        seen = set()
        def count_threads(_):
            seen.add(len(os.listdir("/proc/self/task")))
        start = fight.Position.start(6)
        fight.advise(start, timeout=0.4, threads=int(sys.argv[2]), progress=count_threads)
        print(max(seen))
    """
    assert int(run_python(code, megabytes, threads)) <= 2


@on_linux
@pytest.mark.unsanitized
def test_threads_that_start_as_memory_runs_out_never_abort_the_host():
    code = """
        import contextlib, os, resource
        from coinsolve import SearchLimitError, _machine, fight
        _machine.most_threads = lambda: None
        start = fight.Position.start(6)
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        stack = resource.getrlimit(resource.RLIMIT_STACK)[0]
        for pages in range(16):
            if os.fork() == 0:
                resource.setrlimit(resource.RLIMIT_AS, (size + stack + 4096 * pages,) * 2)
                with contextlib.suppress(SearchLimitError, MemoryError):
                    fight.advise(start, timeout=0.1, threads=2)
                os._exit(0)
        print({os.wait()[1] for _ in range(16)})
    """
    assert run_python(code) == "{0}"


@pytest.mark.threaded
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_builder_s_callback_may_wait_for_a_caller_that_needs_the_same_table(elsewhere):
    lengths = []

    def solve():
        return change.solve(SAMPLE, method="table", timeout=20).length

    def listen(progress):
        if progress.stage.startswith("building") and not lengths:
            lengths.append(pool.submit(solve).result() if elsewhere else solve())

    with ThreadPoolExecutor(1) as pool:
        lengths.append(change.solve(SAMPLE, method="table", progress=listen).length)
    assert lengths == [10, 10]


def test_kept_tables_are_bounded_and_can_be_released():
    for coins in ("4x1,4x5,4x10,2x25", "6x1,4x5,2x10,2x25", "6x1,4x5,3x10,1x25", "5x1,5x5,4x10"):
        change.solve_many(change.deal(100, coins, 3, 5, seed=1), method="ida", memory=8 << 20)
        assert 0 < _core.testing.bytes_kept() <= 8 << 20
    coinsolve.release()
    assert _core.testing.bytes_kept() == 0


def test_solving_one_board_loads_no_heavy_library():
    code = """
        import os, sys
        from coinsolve.cli import main
        del os.environ["COINSOLVE_CACHE"]
        main(["change", "solve", sys.argv[1]])
        main(["fight", "solve"])
        heavy = {"numpy", "rich", "matplotlib", "platformdirs", "charset_normalizer"}
        print(heavy & set(sys.modules))
    """
    assert run_python(code, SAMPLE).endswith("set()")


def test_the_reference_works_without_the_engine_and_never_stands_in():
    code = """
        import sys
        sys.modules["coinsolve._core"] = None
        from coinsolve import change, fight, reference
        print(reference.change.solve(sys.argv[1]).length, end=" ")
        print(reference.fight.solve(fight.Position([[1], [1]])).plies, end=" ")
        try:
            change.solve(sys.argv[1])
        except ImportError:
            print("ImportError")
    """
    assert run_python(code, SAMPLE) == "10 1 ImportError"


def test_a_source_tree_without_a_built_engine_says_so(tmp_path):
    built = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(coinsolve.__path__[0], tmp_path / "coinsolve", ignore=built)
    code = """
        import sys
        sys.path.insert(0, sys.argv[1])
        from coinsolve import change
        try:
            change.solve(sys.argv[2])
        except ImportError as error:
            print(error)
    """
    assert "engine is not built" in run_python(code, tmp_path, SAMPLE)


@pytest.mark.parametrize("command", ["change census --output -", "change census", "fight analyze"])
def test_a_closed_pipe_ends_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [sys.executable, "-m", "coinsolve", *command.split()]
    done = subprocess.run(arguments, stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("name", ["", ".change", ".fight", ".reference"])
def test_only_the_listed_names_are_public(name):
    module = importlib.import_module(f"coinsolve{name}")
    public = {name for name in vars(module) if not name.startswith("_")}
    assert public - {"capi", "cli", "reference"} == set(module.__all__)
