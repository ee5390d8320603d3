"""Real processes, ended by real signals."""

import contextlib
import os
import signal
import subprocess
import sys
import threading

import pytest

from coinsolve import change
from coinsolve.change import Board
from tests.cases import ROOT, SAMPLE
from tests.jobs.runs import HARD, NEAR, PATIENCE, files_in, text_of, wait_until

pytestmark = pytest.mark.unsanitized
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals that can be caught")

FIRST_ROWS = "board,length,moves\n" + f"{NEAR},1,A\n" * 9


@contextlib.contextmanager
def stuck_on_a_hard_board(folder, **streams):
    """It gives the process once the rows before that board are on disk."""
    (folder / "in").write_text(f"{NEAR}\n" * 9 + f"{HARD}\n")
    flags = ["--output=out", "--target=gap-first", "--memory=1M", "--threads=2", "--timeout=120"]
    command = [sys.executable, "-m", "coinsolve", "change", "batch", "in", *flags]
    with subprocess.Popen(command, cwd=folder, **streams) as process:
        try:
            wait_until(lambda: text_of(folder / "out.partial") == FIRST_ROWS)
            yield process
        finally:
            process.kill()


def test_a_second_run_is_refused_until_the_first_is_killed(cli, tmp_path):
    command = ["change", "batch", "-", "--output", tmp_path / "out", "--target=gap-first"]
    with stuck_on_a_hard_board(tmp_path):
        for flags in ([], ["--resume"]):
            ran = cli(*command, *flags, stdin=NEAR)
            assert (ran.status, "another run is writing" in ran.err) == (2, True)
    assert cli(*command, "--resume", stdin=f"{NEAR}\n" * 10) == (0, "", "")
    assert text_of(tmp_path / "out") == f"{FIRST_ROWS}{NEAR},1,A\n"
    assert sorted(files_in(tmp_path)) == ["in", "out", "out.job"]


@on_posix
def test_sigterm_keeps_the_rows_and_brings_the_cursor_back(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    shown = b""
    with stuck_on_a_hard_board(tmp_path, stderr=terminal) as process:
        os.close(terminal)
        while b"9 of 10" not in shown:
            shown += os.read(screen, 4096)
        process.terminate()
        while b"out.partial" not in shown:
            shown += os.read(screen, 4096)
        assert process.wait(PATIENCE) == 143
    os.close(screen)
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")
    assert (text_of(tmp_path / "out.partial"), len(files_in(tmp_path))) == (FIRST_ROWS, 3)


def test_a_host_program_keeps_its_own_handling_of_sigterm(cli):
    handlers = set()
    change.solve_many([SAMPLE], progress=lambda _: handlers.add(signal.getsignal(signal.SIGTERM)))
    cli("change", "solve", SAMPLE)
    assert handlers | {signal.getsignal(signal.SIGTERM)} == {signal.SIG_DFL}
    ran = []
    thread = threading.Thread(target=lambda: ran.append(cli("change", "solve", SAMPLE).status))
    thread.start()
    thread.join()
    assert ran == [0]


@on_posix
@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["csv", "json"])
def test_no_kill_loses_a_row(tmp_path, flags):
    folder = tmp_path / "job"
    folder.mkdir()
    shapes = [change.deal(4, seed=1), change.deal(4, "4x1,2x5,2x10", 3, 3, seed=1)] * 2
    boards = [Board(grid) for boards in shapes for grid in boards]
    rows = [f"{number},{board}\n" for number, board in enumerate(boards)]
    (folder / "in").write_text("id,board\n" + "".join(rows))
    command = [sys.executable, "-m", "tests.jobs.killer", folder, *flags]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert set(map(int, done.stdout.split())) - {0} == {143, -signal.SIGKILL}
