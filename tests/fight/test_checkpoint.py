import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.studies import team_games
from coinsolve import InputError, fight
from coinsolve.fight import Position
from tests.cases import DATA, run_python

SMALL = Position.start(4, "1,5,10")
ENDLESS = ["--players", "6", "--team", "0,1,2"]
# Each has a file of its name in tests/data/fight_checkpoints_v1.
SEARCHES = {
    "team": lambda **more: fight.solve(SMALL, team=(0, 2), **more),
    "wide-keys": lambda **more: fight.solve(Position.start(6), team=(3,), **more),
    "lone-seats": lambda **more: fight.solve(SMALL, **more),
    "duel": lambda **more: fight.solve(Position.start(), memory=128 << 10, **more),
    "coalitions": lambda **more: fight.coalitions(SMALL, **more),
}


class Stop(Exception):
    pass


def stop_after(nodes, search, path, **more):
    """Ends the search at its first report of so many nodes, which may be its last."""

    def listen(progress):
        if progress.nodes >= nodes:
            raise Stop

    with pytest.raises(Stop):
        search(checkpoint=path, progress=listen, **more)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work é"


@pytest.mark.parametrize("stored", [False, True], ids=["new", "fixture"])
@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_goes_on_from_its_file_and_deletes_it(name, stored, path):
    search = SEARCHES[name]
    whole = search(threads=1)
    if stored:
        shutil.copy(DATA / "fight_checkpoints_v1" / name, path)
    else:
        stop_after(whole.nodes, search, path, threads=1)
    resumed = search(checkpoint=path, threads=1)
    assert resumed == whole
    assert resumed.nodes < whole.nodes / 2
    assert os.listdir(path.parent) == []


@pytest.mark.threaded
def test_threads_and_memory_may_differ_between_runs(path):
    def search(**more):
        return fight.solve(Position.start(4, "3x1,2x5,1x10"), team=(1, 3), **more)

    stop_after(1, search, path, threads=3)
    stop_after(1, search, path, threads=1, memory=1 << 20)
    assert search(checkpoint=path, threads=2, memory=8 << 20) == search()


def test_coalitions_keep_their_verdicts_at_a_timeout(path):
    def search(**more):
        return fight.coalitions(Position.start(6), **more)

    stop_after(100_000, search, path)
    result = search(checkpoint=path, timeout=0)
    assert (result.wins[0,], result.wins[0, 1, 2], result.nodes) == (False, None, 0)
    assert path.exists()


def test_an_executor_s_verdicts_are_kept(path):
    whole = fight.coalitions(SMALL)
    with ThreadPoolExecutor(1) as pool:
        stop_after(1, SEARCHES["coalitions"], path, executor=pool)
    resumed = fight.coalitions(SMALL, checkpoint=path)
    assert resumed == whole
    assert resumed.nodes < whole.nodes


@pytest.mark.parametrize(
    "other",
    [
        lambda **more: fight.solve(SMALL, team=(0, 1), **more),
        lambda **more: fight.solve(SMALL, team=(0, 2), winner_only=True, **more),
        lambda **more: fight.solve(Position(SMALL.hands, turn=1), team=(0, 2), **more),
        lambda **more: fight.solve(Position(SMALL.hands, [1]), team=(0, 2), **more),
        lambda **more: fight.solve(Position(SMALL.hands, rule="perfect"), team=(0, 2), **more),
        lambda **more: fight.solve(Position.start(4, "1,5,9"), team=(0, 2), **more),
        SEARCHES["coalitions"],
    ],
)
def test_a_file_for_another_question_is_refused_and_kept(other, path):
    saved = (DATA / "fight_checkpoints_v1" / "team").read_bytes()
    path.write_bytes(saved)
    with pytest.raises(InputError, match="work é is for another question"):
        other(checkpoint=path)
    assert path.read_bytes() == saved


def test_a_damaged_file_is_refused_and_kept(cli, path):
    damaged = bytearray((DATA / "fight_checkpoints_v1" / "coalitions").read_bytes())
    damaged[-8] ^= 1  # the last verdict
    path.write_bytes(damaged)
    ran = cli("fight", "coalitions", "--players", 4, "--coins", "1,5,10", "--checkpoint", path)
    assert (ran.status, ran.out, "is damaged" in ran.err) == (2, "", True)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "path of a file"), (3, "path of a file"), (".", "not a file"), ("no/x", "be written")],
)
def test_a_bad_path_is_refused_before_the_search(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        fight.solve(Position.start(6), team=(0, 1, 2), checkpoint=name)


def test_a_file_in_use_is_refused(path):
    def intrude(_):
        SEARCHES["team"](checkpoint=path)

    with pytest.raises(InputError, match="in use"):
        SEARCHES["team"](checkpoint=path, progress=intrude)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_killed_command_leaves_a_sound_file(cli, path, name, status):
    command = ["fight", "solve", *ENDLESS, "--checkpoint", str(path)]
    with subprocess.Popen([sys.executable, "-m", "coinsolve", *command]) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size > 100_000):
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
    assert process.returncode == status
    if name == "SIGTERM":
        saved_bytes = int.from_bytes(path.read_bytes()[16:24], sys.byteorder)
        assert saved_bytes == path.stat().st_size
    assert cli(*command, "--timeout", 0.1).status == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
@pytest.mark.unsanitized
def test_a_full_disk_stops_the_search_and_leaves_a_sound_file(cli, path):
    code = """
        import contextlib, resource, sys
        from coinsolve.cli import main
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        with contextlib.redirect_stderr(sys.stdout):
            print(int(main(sys.argv[1:])))
    """
    command = ["fight", "solve", *ENDLESS, "--checkpoint", path]
    message, status = run_python(code, *command, "--timeout", "60").splitlines()
    assert "cannot be written" in message
    assert status == "2"
    assert cli(*command, "--timeout", 0.1).status == 3


def test_the_second_proof_takes_another_path(path, capsys):
    arguments = ["5", "3,4", "--coins", "1,1,5,10", "--threads", "1", "--checkpoint", str(path)]
    team_games.main(arguments)
    team_games.main([*arguments, "--order", "small"])
    first, second = (line.split(", ") for line in capsys.readouterr().out.splitlines())
    assert first[0] == second[0] == "3,4 of 5 loses"
    assert first[1] != second[1]
