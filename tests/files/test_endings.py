"""No one row ends a run, and rows of output match rows of input whatever does."""

import contextlib
import csv
import io
import json
import os
import sys
import threading
import warnings

import pytest

from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from coinsolve import InputError, SearchLimitError, change
from coinsolve._call import Call
from coinsolve.change import Board, Tally
from tests.cases import SAMPLE
from tests.files.runs import run_file

NEAR = str(Board.parse(ENDLESS_TARGET).play("B"))
MIRROR = "1 X / 5 5 / 1 5"  # after one move
SOLVED = f"{SAMPLE},10,HGCBAEFBCG\n"
WITH_A_HARD_ONE = (
    f"id,board,goal\n1,{NEAR},gap-first\n2,{ENDLESS},gap-first\n3,{NEAR},gap-first\n4,{MIRROR},\n"
)
# Always too short, but a search looks at the clock only after more nodes than one move takes.
A_MOMENT = 1e-9


def lengths(out):
    return [row["length"] for row in csv.DictReader(io.StringIO(out))]


@pytest.mark.parametrize(
    "bad",
    ["2,oops", "2,", "2,1 1 / 1 X", f"2,{SAMPLE},more", '2,"open', "2,\0", "2," + "1 " * 400_000],
    ids=lambda text: text[:12],
)
def test_a_bad_row_is_marked_and_passed(cli, bad):
    text = f"id,board\n1,{SAMPLE}\n{bad}\n3,{SAMPLE}\n4,oops\n"
    ran = cli("change", "batch", "-", "--keep-going", stdin=text)
    assert (ran.status, lengths(ran.out)) == (2, ["10", "invalid", "10", "invalid"])
    assert [line.split()[1:3] for line in ran.err.replace(":", "").splitlines()] == [
        ["line", "3"],
        ["line", "5"],
    ]


def test_a_bad_row_keeps_its_text_as_text():
    text = f"id,board\n7,=1+1\n8,{SAMPLE}\n"
    assert run_file(text, keep_going=True).out.splitlines()[1] == "'=1+1,invalid,,7"
    row = json.loads(run_file(text, keep_going=True, json=True).out.splitlines()[0])
    assert (row["board"], row["length"], row["id"]) == ("=1+1", None, "7")
    assert row["reason"].startswith("invalid: line 2: cannot read")


@pytest.mark.parametrize("bad", ["1 5 five", "1 5 5 10 1 10 1 25 10 1 10 5", "1 5 X"])
@pytest.mark.parametrize("place", range(3))
def test_a_bad_line_does_not_change_the_layout(bad, place):
    lines, expected = [SAMPLE.replace(" /", "")] * 2, ["10"] * 2
    lines.insert(place, bad)
    expected.insert(place, "invalid")
    assert run_file("\n".join(lines), keep_going=True).column("length") == expected


@pytest.mark.parametrize("bad", ['{"board": ', "[" * 5000, '{"board": "\\u0000"}', "{}"], ids=len)
def test_a_broken_line_of_json_is_marked_and_passed(bad):
    good = json.dumps({"board": SAMPLE})
    run = run_file(f"{good}\n{bad}]\n{good}\n".replace("}]", "}"), keep_going=True)
    assert run.column("length") == ["10", "invalid", "10"]


def test_input_past_a_limit_is_refused_without_reading_on():
    source = io.BytesIO(b"1 " * 5_000_000)
    assert run_file(source).error.startswith("line 1: the row is longer than the limit")
    assert source.tell() < 3 << 20


def test_a_bad_grid_is_one_row():
    grid = SAMPLE.replace(" / ", "\n")
    text = "\n\n".join([grid, grid.replace("X", "5"), grid.replace("25", "2S"), grid])
    assert run_file(text, keep_going=True).column("length") == ["10", "invalid", "invalid", "10"]


def test_a_board_timeout_leaves_one_row_unfinished(cli, tmp_path):
    path = tmp_path / "out.csv"
    flags = ["--board-timeout", A_MOMENT, "--memory", "1M", "--output", path]
    ran = cli("change", "batch", "-", *flags, stdin=WITH_A_HARD_ONE)
    assert (ran.status, lengths(path.read_text())) == (3, ["1", "unfinished", "1", "1"])
    assert ran.err == "coinsolve: line 3 is unfinished: the board timeout passed\n"
    ran = cli("change", "batch", "-", *flags, "--keep-going", stdin=WITH_A_HARD_ONE + "5,oops\n")
    assert ran.status == 2


def test_approximate_rows_carry_their_bounds(cli):
    text = WITH_A_HARD_ONE + "5,1 1 3 / 4 5 6 / 7 8 X,\n"
    ran = cli("change", "batch", "-", "--approximate", "--board-timeout", 0.01, stdin=text)
    near, hard, _, usual, unsolvable = csv.DictReader(io.StringIO(ran.out))
    assert (ran.status, [*near]) == (0, ["board", "length", "moves", "lower_bound", "id", "goal"])
    assert Board.parse(ENDLESS).play(hard["moves"]).is_solved("gap-first")
    assert 0 < int(hard["lower_bound"]) < int(hard["length"]) == len(hard["moves"])
    assert int(usual["lower_bound"]) <= 1 <= int(usual["length"])
    assert (unsolvable["length"], unsolvable["lower_bound"]) == ("unsolvable", "")


def test_approximate_rows_share_the_timeout_or_are_refused():
    text, output = f"{ENDLESS}\n" * 8, io.StringIO()
    keywords = {"target": ENDLESS_TARGET, "approximate": True, "timeout": 0.4}
    with contextlib.suppress(SearchLimitError), warnings.catch_warnings():  # on a busy machine
        warnings.simplefilter("ignore")
        change.solve_file(io.StringIO(text), output, **keywords)
    assert all(map(str.isdecimal, lengths(output.getvalue())[:2]))
    with pipe_holding(text) as (source, _), pytest.raises(InputError, match="--board-timeout"):
        change.solve_file(source, output, **keywords)


def test_a_board_timeout_in_solve_many():
    batch = change.solve_many(
        [NEAR, ENDLESS, NEAR], target=ENDLESS_TARGET, moves=True, board_timeout=A_MOMENT
    )
    assert (batch.lengths.tolist(), batch.moves) == ([1, -2, 1], ["A", None, "A"])


@pytest.fixture
def long_grace(monkeypatch):
    """Which rows are marked must not depend on how busy the machine is."""
    monkeypatch.setattr("coinsolve._call._GRACE_SECONDS", 60)


@pytest.fixture
def unhurried_search(monkeypatch):
    """The timeout then holds for reading alone."""
    limits = Call.limits
    monkeypatch.setattr(Call, "limits", lambda _, *rest, **more: limits(Call(), *rest, **more))


def test_a_timeout_drops_no_row(cli, long_grace):
    ran = cli("change", "batch", "-", "--timeout", 0.05, "--json", stdin=WITH_A_HARD_ONE)
    rows = [json.loads(line) for line in ran.out.splitlines()]
    assert (ran.status, [row["id"] for row in rows]) == (3, [*"1234"])
    assert [row["length"] for row in rows[1::2]] == [None, None]
    assert rows[1]["reason"].startswith("unfinished: the timeout")
    assert " is unfinished, and so are " in ran.err


@pytest.mark.filterwarnings("ignore:line 2 is unfinished")
@pytest.mark.parametrize("ending", [SearchLimitError, KeyboardInterrupt])
def test_a_limit_or_ctrl_c_keeps_the_results_so_far(tmp_path, ending):
    def end_after_a_row(progress):
        if progress.stage == "boards" and progress.done == 1:
            raise ending("enough")

    source, path = io.StringIO(f"{NEAR}\n{ENDLESS}\n"), tmp_path / "out.csv"
    limits = {"memory": 1 << 20, "threads": 1, "timeout": 60, "progress": end_after_a_row}
    with pytest.raises(ending, match="enough"):
        change.solve_file(source, path, target=ENDLESS_TARGET, **limits)
    last = f"{Board.parse(ENDLESS)},unfinished,\n" if ending is SearchLimitError else ""
    assert (tmp_path / "out.csv.partial").read_text() == f"board,length,moves\n{NEAR},1,A\n{last}"
    assert not path.exists()


def test_a_timeout_carries_the_tally(long_grace):
    with pytest.raises(SearchLimitError) as caught, pytest.warns(UserWarning, match="so are 29"):
        change.solve_file(io.StringIO(f"{SAMPLE}\n" * 30), io.StringIO(), timeout=0)
    assert caught.value.partial == Tally(unfinished=30)


@contextlib.contextmanager
def pipe_holding(text, mode="rb"):
    reading, writing = os.pipe()
    with open(reading, mode) as source, open(writing, "wb", 0) as feed:
        feed.write(text.encode())
        yield source, feed


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        (f"{SAMPLE}\n", "rb"),
        (f"board\n{SAMPLE}\n{SAMPLE[:-8]}", "r"),
        (f"{SAMPLE}\n\n1 5 X\n".replace(" / ", "\n"), "rb"),
    ],
)
def test_a_timeout_holds_while_a_pipe_is_stalled(text, mode, long_grace, unhurried_search):
    output = io.StringIO()
    with pipe_holding(text, mode) as (source, _), pytest.raises(SearchLimitError, match="not read"):
        change.solve_file(source, output, timeout=0.05)
    assert output.getvalue() == f"board,length,moves\n{SOLVED}"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, opening it waits")
def test_a_timeout_holds_while_a_named_pipe_has_no_writer(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(SearchLimitError, match="not read"):
        change.solve_file(tmp_path / "pipe", io.StringIO(), timeout=0.05)


@pytest.mark.parametrize("first", ["", f"{SAMPLE}\n"])
def test_a_timeout_holds_while_blank_lines_stream_by(first, unhurried_search, monkeypatch):
    reads = []
    monkeypatch.setattr(Call, "seconds", lambda _: len(reads))

    class Endless:
        text = first

        def read(self, _):
            reads.append(None)
            text, self.text = self.text, ""
            return text + " \n" * 1000

    output = io.StringIO()
    with pytest.raises(SearchLimitError, match="not read"):
        change.solve_file(Endless(), output, timeout=20)
    assert output.getvalue() == f"board,length,moves\n{SOLVED}" * bool(first)


def test_a_board_gets_its_row_before_the_next_is_sent():
    answered = threading.Semaphore(0)

    class Output(io.StringIO):
        def write(self, text):
            if text == SOLVED:
                answered.release()

    with pipe_holding(f"{SAMPLE}\n") as (source, feed):
        worker = threading.Thread(target=change.solve_file, args=[source, Output()])
        worker.start()
        rows = [answered.acquire(timeout=20)]
        feed.write(f"{SAMPLE}\n".encode())
        rows.append(answered.acquire(timeout=20))
        feed.close()
        worker.join()
    assert rows == [True, True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_it_does_not_matter_how_the_bytes_arrive(encoding):
    class Trickle(io.BytesIO):
        def read1(self, _):
            return super().read1(3)

    grid = SAMPLE.replace(" / ", "\r\n")
    for text, count in [
        ("id,board\r\n" + f'"\xe9\r\n",{SAMPLE}\r\n' * 70, 70),
        (f"3 4\r\n{grid}\r\n" * 40, 40),
    ]:
        whole = run_file(text.encode(encoding))
        assert whole.column("length") == ["10"] * count
        assert run_file(Trickle(text.encode(encoding))) == whole
