import csv
import io
import json
import random

import pytest
from coinsolve.change._jobs._solver import RowSolver
from coinsolve.change._jobs._writer import Output

from coinsolve import InputError, SearchLimitError, change
from coinsolve.change import Board, Tally
from tests.cases import SAMPLE, UNSOLVABLE
from tests.jobs.runs import HARD, NEAR, files_in

pytestmark = pytest.mark.filterwarnings("ignore:line [0-9]+")

NOTES = ["plain", 'two\n"lines"', "=1+1", "\xe9,unfinished,", "", '{"a']
BOARDS = [*map(str, map(Board, change.deal(9, seed=5))), UNSOLVABLE, "oops", SAMPLE]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


MIXED = as_csv([("board", "note"), *zip(BOARDS, NOTES * 2, strict=True)])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def partial(tmp_path):
    return tmp_path / "out.partial"


@pytest.fixture
def run(out):
    def run(text=MIXED, **keywords):
        return change.solve_file(io.StringIO(text), out, **{"keep_going": True, **keywords})

    return run


@pytest.fixture(params=["by solving", "by replaying"])
def each_check(request, monkeypatch):
    seconds = 1e6 if request.param == "by solving" else -1e6
    monkeypatch.setattr("coinsolve.change._jobs._resume._TRIAL_SECONDS", seconds)


@pytest.fixture
def solved(monkeypatch):
    """Gathers the lines of the boards that are solved."""
    lines, solve = [], RowSolver.solve

    def spy(self, boards, *rest):
        lines.extend(boards.block.lines())
        solve(self, boards, *rest)

    monkeypatch.setattr("coinsolve.change._jobs._resume._TRIAL_SECONDS", -1e6)
    monkeypatch.setattr(RowSolver, "solve", spy)
    return lines


def with_unfinished(text, numbers):
    """For output whose rows take one line each."""
    lines = text.splitlines(keepends=True)
    for number in numbers:
        if lines[number].startswith("{"):
            board = json.loads(lines[number])["board"]
            row = {"board": board, "length": None, "moves": None, "lower_bound": 3}
            lines[number] = json.dumps({**row, "reason": "unfinished: so"}) + "\n"
        else:
            lines[number] = lines[number].split(",")[0] + ",unfinished,\n"
    return "".join(lines)


@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"json": True, "output_encoding": "utf-8-sig"},
        {"notation": "coin", "output_encoding": "utf-16"},
        {"moves": False, "json": True},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:.*have no moves")
def test_a_file_cut_at_any_byte_is_completed(run, out, partial, each_check, flags):
    tally, whole = run(**flags), out.read_bytes()
    assert tally == Tally(solved=10, unsolvable=1, invalid=1)
    for size in [0, 1, 2, 3, len(whole) - 1, len(whole), *random.Random(1).sample(range(600), 20)]:
        out.unlink()
        partial.write_bytes(whole[:size])
        assert run(resume=True, **flags) == tally
        assert files_in(out.parent) == {"out": whole}


PLAIN = "".join(f"{board}\n" for board in BOARDS[:9])


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("name", ["out", "out.partial"])
def test_only_unfinished_rows_are_solved_again(run, out, solved, name, as_json):
    run(PLAIN, json=as_json)
    whole, lines = out.read_text(), [1, 4, 5, 7, 9]
    out.unlink()
    (out.parent / name).write_bytes(
        with_unfinished(whole, [line - as_json for line in lines]).encode()
    )
    solved.clear()
    assert run(PLAIN, json=as_json, resume=True) == Tally(solved=9)
    assert (solved, files_in(out.parent)) == (lines, {"out": whole.encode()})


@pytest.mark.parametrize("older", [None, "anything", f"board,length,moves\n{NEAR},1,A\n"])
def test_with_nothing_to_go_on_from_it_starts_afresh(run, out, older):
    if older:
        out.write_bytes(older.encode())
    assert run(SAMPLE, resume=True) == Tally(solved=1)
    assert out.read_text() == f"board,length,moves\n{SAMPLE},10,HGCBAEFBCG\n"


def test_a_board_that_is_too_hard_to_solve_here_is_kept(run, out, partial, monkeypatch):
    monkeypatch.setattr("coinsolve.change._jobs._resume._TRIAL_SECONDS", 0.01)
    moves = change.approximate(HARD, target="gap-first", timeout=0).moves
    kept = f"board,length,moves\n{HARD},{len(moves)},{moves}\n"
    partial.write_bytes(kept.encode())
    run(f"{HARD}\n{NEAR}\n", target="gap-first", resume=True)
    assert out.read_text() == f"{kept}{NEAR},1,A\n"

    partial.write_bytes(kept.replace(moves, "").encode())
    with pytest.warns(UserWarning, match="nothing shows that they are for the same target"):
        run(HARD, target="gap-first", moves=False, resume=True)


def test_approximate_rows_are_kept(run, out, partial):
    kept = f"board,length,moves,lower_bound\n{NEAR},3,ABA,1\n"
    partial.write_bytes(kept.encode())
    run(f"{NEAR}\n" * 2, target="gap-first", approximate=True, board_timeout=60, resume=True)
    assert out.read_text() == f"{kept}{NEAR},1,A,1\n"


@pytest.mark.parametrize(
    ("before", "after", "line"),
    [
        ({}, {"text": MIXED.replace(BOARDS[2], SAMPLE)}, 5),
        ({}, {"text": MIXED.replace("plain", "other")}, 2),
        ({}, {"text": MIXED.replace("note", "label")}, 1),
        ({}, {"text": MIXED.replace("oops", SAMPLE)}, 14),
        ({}, {"text": MIXED.replace(BOARDS[2], "oops")}, 5),
        ({}, {"text": MIXED.partition(UNSOLVABLE)[0]}, 13),
        ({}, {"target": "sorted"}, 2),
        ({}, {"notation": "gap"}, 2),
        ({"notation": "coin"}, {"notation": "gap"}, 2),
        ({}, {"moves": False}, 2),
        ({"moves": False}, {}, 2),
        ({}, {"json": True}, 1),
        ({"json": True}, {}, 1),
        ({}, {"approximate": True}, 1),
        ({"json": True}, {"json": True, "approximate": True}, 1),
        ({}, {"output_encoding": "utf-8-sig"}, 1),
        ({}, {"output_encoding": "utf-16-le"}, 1),
        ({}, {"output_encoding": "cp1252"}, 6),
    ],
)
def test_rows_that_do_not_fit_are_refused(run, out, partial, each_check, before, after, line):
    run(**before)
    partial.write_bytes(out.read_bytes() + b"torn")
    files = files_in(out.parent)
    with pytest.raises(InputError, match=f"cannot resume: line {line} of .*out.partial"):
        run(resume=True, **after)
    assert files_in(out.parent) == files


@pytest.mark.parametrize("moves", [True, False])
def test_lengths_for_another_target_are_refused(run, out, partial, monkeypatch, moves):
    """These moves end in a mirror too, but not in the nearest."""
    monkeypatch.setattr("coinsolve.change._jobs._resume._TRIAL_SECONDS", 1e6)
    run(SAMPLE, target="5 1 1 10 / 25 10 X 10 / 5 1 1 10", moves=moves)
    out.rename(partial)
    with pytest.raises(InputError, match="for this target it is 10"):
        run(SAMPLE, moves=moves, resume=True)


def test_only_a_named_file_can_be_resumed(cli):
    ran = cli("change", "batch", "-", "--resume", stdin=SAMPLE)
    assert (ran.status, ran.out, "to resume" in ran.err) == (2, "", True)


def test_a_timeout_in_the_check_changes_nothing(run, out, partial):
    run(PLAIN)
    out.rename(partial)
    files = files_in(out.parent)
    with pytest.raises(SearchLimitError, match="being checked"):
        run(PLAIN, resume=True, timeout=0)
    assert files_in(out.parent) == files


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("writes", range(5))
def test_a_resumed_run_that_ends_early_loses_no_row(run, out, solved, monkeypatch, writes, killed):
    run(PLAIN)
    whole, left, write = out.read_text(), [], Output.write
    out.write_bytes(with_unfinished(whole, [2, 6]).encode())

    def fail(self, text):
        if len(left) == writes:
            left.append(files_in(out.parent))
            raise KeyboardInterrupt
        left.append(None)
        write(self, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(Output, "write", fail)
        run(PLAIN, resume=True)
    assert sorted(files_in(out.parent)) == ["out", "out.partial"]
    for name, data in left[-1].items() if killed else []:
        (out.parent / name).write_bytes(data)
    solved.clear()
    run(PLAIN, resume=True)
    assert (solved, files_in(out.parent)) == ([2, 6][writes // 2 :], {"out": whole.encode()})


def test_without_resume_an_old_partial_file_is_moved_aside(cli, out, partial):
    for number in (1, 2):
        partial.write_text(f"old {number}")
        ran = cli("change", "batch", "-", "--output", out, stdin=SAMPLE)
        assert (ran.status, f"to {partial}.{number};" in ran.err) == (0, True)
    files = files_in(out.parent)
    assert (len(files), files["out.partial.1"], files["out.partial.2"]) == (3, b"old 1", b"old 2")


def test_one_process_does_not_write_an_output_twice_at_once(run, out):
    refused = []

    def start_another(_):
        with pytest.raises(InputError, match="another run is writing"):
            run(SAMPLE)
        refused.append(True)

    run(PLAIN, progress=start_another)
    assert (refused[0], out.read_text().count("\n"), [*files_in(out.parent)]) == (True, 10, ["out"])


def test_progress_counts_kept_rows_and_forecasts_from_the_others(run, out, partial):
    run(PLAIN)
    partial.write_bytes(with_unfinished(out.read_text(), [2, 4, 6]).encode())
    reports = []
    run(PLAIN, resume=True, progress=reports.append)
    rows = [report for report in reports if report.stage == "boards"]
    assert (rows[0].done >= 6, rows[-1].done, {report.total for report in rows}) == (True, 9, {9})
    assert rows[-1].seconds_left == 0
