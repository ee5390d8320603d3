import csv
import io
import json
import random
import shutil

import pytest

from coinsolve import InputError, SearchLimitError, change
from coinsolve.change import Board, Tally
from coinsolve.change._file._write import Output
from coinsolve.change._search import Search
from tests.cases import DATA, SAMPLE, UNSOLVABLE
from tests.jobs.runs import HARD, NEAR, files_in

pytestmark = pytest.mark.filterwarnings("ignore:line [0-9]+")

NOTES = ["plain", 'two\n"lines"', "=1+1", "\xe9,unfinished,", "", '{"a']
BOARDS = [*map(str, map(Board, change.deal(9, seed=5))), UNSOLVABLE, "oops", SAMPLE]
PLAIN = "".join(f"{board}\n" for board in BOARDS[:9])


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


@pytest.fixture
def interrupt(out, partial):
    """Turns a finished job into one that was cut off, with these rows."""

    def interrupt(data=None):
        out.replace(partial)
        out.with_name("out.job").replace(out.with_name("out.partial.job"))
        if data is not None:
            partial.write_bytes(data)

    return interrupt


@pytest.fixture
def solved(monkeypatch):
    """Gathers the places of the boards that are searched."""
    places, fill = [], Search.fill

    def spy(self, answers, boards, *rest):
        places.extend(at for at in range(len(boards)) if any(boards.dump(at, at + 1)))
        fill(self, answers, boards, *rest)

    monkeypatch.setattr(Search, "fill", spy)
    return places


def with_unfinished(text, places):
    """For output whose rows take one line each."""
    lines = text.splitlines(keepends=True)
    for at in places:
        if text.startswith("{"):
            board = json.loads(lines[at])["board"]
            row = {"board": board, "length": None, "moves": None, "lower_bound": 3}
            lines[at] = json.dumps({**row, "reason": "unfinished: so"}) + "\n"
        else:
            lines[at + 1] = lines[at + 1].split(",")[0] + ",unfinished,\n"
    return "".join(lines).encode()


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
def test_a_file_cut_at_any_byte_is_completed(run, out, interrupt, flags):
    tally, files = run(**flags), files_in(out.parent)
    assert tally == Tally(solved=10, unsolvable=1, invalid=1)
    whole = files["out"]
    for size in [0, 1, 2, 3, len(whole) - 1, len(whole), *random.Random(1).sample(range(600), 20)]:
        interrupt(whole[:size])
        assert run(resume=True, **flags) == tally
        assert files_in(out.parent) == files


@pytest.mark.parametrize("flags", [{}, {"json": True}, {"moves": False}], ids=str)
def test_only_unfinished_rows_are_solved_again(run, out, interrupt, solved, flags):
    run(PLAIN, **flags)
    files, places = files_in(out.parent), [0, 3, 4, 6, 8]
    interrupt(with_unfinished(out.read_text(), places))
    solved.clear()
    assert run(PLAIN, resume=True, **flags) == Tally(solved=9)
    assert (solved, files_in(out.parent)) == (places, files)


def test_an_output_with_unfinished_rows_is_gone_on_from_or_refused(run, out, solved):
    text, keywords = f"{NEAR}\n{HARD}\n", {"board_timeout": 1e-9, "memory": 1 << 20, "resume": True}
    for _ in range(2):
        assert run(text, target="gap-first", **keywords) == Tally(solved=1, unfinished=1)
    assert solved == [0, 1, 1]
    with pytest.raises(InputError, match="with target gap-first, not sorted"):
        run(text, target="sorted", **keywords)


def test_a_complete_job_ends_at_once(run, out, solved):
    tally, files = run(), files_in(out.parent)
    solved.clear()
    assert run(resume=True, board_timeout=0) == tally
    assert (solved, files_in(out.parent)) == ([], files)


def test_rows_that_are_added_to_a_complete_job_are_solved_alone(run, solved):
    run(PLAIN)
    solved.clear()
    assert (run(f"{PLAIN}{SAMPLE}\n", resume=True), solved) == (Tally(solved=10), [9])


@pytest.mark.parametrize("older", [None, "anything", f"board,length,moves\n{SAMPLE},1,A\n"])
def test_an_output_that_was_changed_or_is_another_job_s_gives_way(run, out, older):
    run(SAMPLE, target="sorted" if older is None else None)
    if older:
        out.write_bytes(older.encode())
    assert run(SAMPLE, resume=True) == Tally(solved=1)
    assert out.read_text() == f"board,length,moves\n{SAMPLE},10,HGCBAEFBCG\n"


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ({}, {"text": MIXED.replace(BOARDS[2], SAMPLE)}, "another board for line 5"),
        ({}, {"text": MIXED.replace("plain", "other")}, "other boards, targets or columns"),
        ({}, {"text": MIXED.replace("note", "label")}, "does not start"),
        ({}, {"text": MIXED.replace("oops", SAMPLE)}, "another board for line 14"),
        ({}, {"text": MIXED.replace(BOARDS[2], "oops")}, "another board for line 5"),
        ({}, {"text": MIXED.partition(UNSOLVABLE)[0]}, "more rows"),
        (
            {"text": f"board,to\n{SAMPLE},sorted\n"},
            {"target_column": "to"},
            "other boards, targets",
        ),
        ({}, {"target": "sorted"}, "target None, not sorted"),
        ({"moves": False}, {"target": "sorted"}, "target None"),
        ({"approximate": True, "board_timeout": 0}, {"target": "sorted"}, "target None"),
        ({}, {"notation": "gap"}, "notation cell, not gap"),
        ({}, {"moves": False}, "moves True"),
        ({}, {"json": True}, "json False"),
        ({"json": True}, {"approximate": True}, "approximate False"),
        ({}, {"output_encoding": "cp1252"}, "encoding utf-8"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_rows_of_another_job_are_refused(run, out, interrupt, before, after, cause):
    run(**before)
    interrupt(out.read_bytes() + b"torn")
    files = files_in(out.parent)
    with pytest.raises(InputError, match=f"cannot resume: .*out.partial .*{cause}"):
        run(resume=True, **before | after)
    assert files_in(out.parent) == files


@pytest.mark.parametrize(
    ("name", "keywords", "expected"),
    [
        ("exact.csv", {}, [1, 3, 4, 5]),
        ("exact.jsonl", {"json": True, "notation": "coin"}, [1, 3, 4, 5]),
        ("no_moves.csv", {"moves": False}, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_rows_of_release_1_are_kept_if_they_replay_to_their_target(
    run, out, partial, solved, name, keywords, expected
):
    text = (DATA / "partial_v1" / "boards.csv").read_text()
    run(text, **keywords)
    files = files_in(out.parent)
    for path in map(out.with_name, files):
        path.unlink()
    shutil.copyfile(DATA / "partial_v1" / f"{name}.partial", partial)
    solved.clear()
    run(text, resume=True, **keywords)
    assert (solved, files_in(out.parent)) == (expected, files)


@pytest.mark.parametrize("target", [None, "gap-first"])
def test_a_row_with_no_record_is_not_kept_for_another_goal(run, out, partial, target):
    """These moves end in a mirror too, but not in the nearest."""
    keywords = {"approximate": True, "board_timeout": 0.01}
    run(SAMPLE, target="5 1 1 10 / 25 10 X 10 / 5 1 1 10", **keywords)
    older = out.read_text()
    out.replace(partial)
    run(SAMPLE, target=target, resume=True, **keywords)
    assert out.read_text() != older


def test_a_stored_record_is_read(run, out, solved):
    for name in ("out.partial", "out.partial.job"):
        shutil.copyfile(DATA / "job_v1" / name, out.with_name(name))
    text = (DATA / "partial_v1" / "boards.csv").read_text()
    assert (run(text, moves=False, resume=True), solved) == (Tally(5, 1), [3, 4, 5])


def test_a_record_of_a_later_format_is_refused(run, out, interrupt):
    run()
    interrupt()
    record = out.with_name("out.partial.job")
    record.write_text(record.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(InputError, match="not a record of a job that this release reads"):
        run(resume=True)


def test_only_a_named_file_can_be_resumed(cli):
    ran = cli("change", "batch", "-", "--resume", stdin=SAMPLE)
    assert (ran.status, ran.out, "to resume" in ran.err) == (2, "", True)


def test_a_timeout_loses_no_kept_row(run, out, partial, interrupt):
    run(PLAIN)
    whole = out.read_text()
    interrupt(with_unfinished(whole, [8]))
    with pytest.raises(SearchLimitError):
        run(PLAIN, resume=True, timeout=0)
    assert partial.read_bytes() == with_unfinished(whole, [8])


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("writes", range(2))
def test_a_resumed_run_that_ends_early_loses_no_row(
    run, out, interrupt, solved, monkeypatch, writes, killed
):
    run(PLAIN)
    files, left, write = files_in(out.parent), [], Output.write
    interrupt(with_unfinished(out.read_text(), [1, 5]))

    def fail(self, text):
        left.append(files_in(out.parent, "out*"))  # on Windows, the spool has a name too
        if len(left) > writes:
            raise KeyboardInterrupt
        write(self, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(Output, "write", fail)
        run(PLAIN, resume=True)
    assert sorted(files_in(out.parent)) == ["out.partial", "out.partial.job"]
    for name, data in left[-1].items() if killed else []:
        (out.parent / name).write_bytes(data)
    solved.clear()
    run(PLAIN, resume=True)
    assert (solved, files_in(out.parent)) == ([1, 5], files)


def test_without_resume_an_old_partial_file_is_moved_aside(cli, out, partial):
    for number in (1, 2):
        partial.write_text(f"old {number}")
        ran = cli("change", "batch", "-", "--output", out, stdin=SAMPLE)
        assert (ran.status, f"to {partial}.{number};" in ran.err) == (0, True)
    files = files_in(out.parent)
    assert (len(files), files["out.partial.1"], files["out.partial.2"]) == (4, b"old 1", b"old 2")


def test_one_process_does_not_write_an_output_twice_at_once(run, out):
    refused = []

    def start_another(_):
        with pytest.raises(InputError, match="another run is writing"):
            run(SAMPLE)
        refused.append(True)

    run(PLAIN, progress=start_another)
    assert (refused[0], out.read_text().count("\n")) == (True, 10)
    assert sorted(files_in(out.parent)) == ["out", "out.job"]


def test_progress_counts_kept_rows(run, out, interrupt):
    run(PLAIN)
    interrupt(with_unfinished(out.read_text(), [1, 3, 5]))
    reports = []
    run(PLAIN, resume=True, progress=reports.append)
    rows = [report for report in reports if report.stage == "boards"]
    assert (rows[0].done >= 6, rows[-1].done, {report.total for report in rows}) == (True, 9, {9})
