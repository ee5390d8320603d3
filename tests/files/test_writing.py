import csv
import errno
import io
import json
import os
import sys

import pytest

from coinsolve import InputError, change
from tests.cases import SAMPLE, run_python
from tests.files.runs import run_file

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and a limit on file size")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        (" =4+4", "' =4+4"),
        ("\xa0@SUM(A1)", "'\xa0@SUM(A1)"),
        ("\n=2+2", '"\'\n=2+2"'),
        ("-2+3", "'-2+3"),
        ("\t7", "'\t7"),
        ("x;=3+3", '"x;\'=3+3"'),
        ("x\t +A1", '"x\t\' +A1"'),
        ("x\n=1", '"x\n\'=1"'),
        *((safe, safe) for safe in ["-7", "+1.5e3", "a=b", "2026-12-25", "a;b", "1;-2", "a@b.c"]),
    ],
)
def test_text_never_becomes_a_formula(text, written):
    out = run_file(f'board,"{text}"\n' + f'{SAMPLE},"{text}"\n' * 2).out
    assert out.endswith(f"{SAMPLE},10,HGCBAEFBCG,{written}\n" * 2)
    names = next(csv.reader(io.StringIO(out)))
    assert not names[3].lstrip().startswith(("=", "@"))


@pytest.mark.parametrize("approximate", [False, True])
def test_moves_as_directions(approximate):
    text = f"{SAMPLE}\n{SAMPLE}\n"
    for notation in ("coin", "gap"):
        solutions = run_file(text, notation=notation, approximate=approximate).column("moves")
        finals = [change.Board.parse(SAMPLE).play(moves, notation=notation) for moves in solutions]
        assert [final.is_mirrored() for final in finals] == [True, True]


def test_output_encodings(cli, tmp_path):
    path, text = tmp_path / "out.csv", f"board,note\n{SAMPLE},\xe9\n{SAMPLE},\u0436\n"
    expected = run_file(text).out
    for encoding in ("utf-8-sig", "utf-16"):
        cli("change", "batch", "-", "--output", path, "--output-encoding", encoding, stdin=text)
        assert path.read_bytes() == expected.encode(encoding)
    ran = cli("change", "batch", "-", "--output", path, "--output-encoding", "cp1252", stdin=text)
    assert (ran.status, "cp1252 cannot hold" in ran.err) == (2, True)
    assert (tmp_path / "out.csv.partial").read_text("cp1252").splitlines() == expected.splitlines()[
        :2
    ]


@on_posix
@pytest.mark.unsanitized
@pytest.mark.parametrize("command", [["batch", "in.csv"], ["census"]])
def test_a_full_disk_harms_no_older_file(tmp_path, command):
    code = """
        import contextlib, io, os, resource, sys
        from coinsolve.cli import main
        os.chdir(sys.argv[1])
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        with contextlib.redirect_stderr(sys.stdout):
            print(int(main(["change", *sys.argv[2:]])))
    """
    (tmp_path / "in.csv").write_text("board,note\n" + f'{SAMPLE},"a\n{"b" * 400}"\n' * 9)
    (tmp_path / "out.csv").write_text("older")
    message, status = run_python(code, tmp_path, *command, "--output", "out.csv").splitlines()
    assert (status, message.startswith("coinsolve: out.csv: ")) == ("2", True)
    assert (tmp_path / "out.csv").read_text() == "older"
    text = (tmp_path / "out.csv.partial").read_text()
    header, *rows = csv.reader(io.StringIO(text), strict=True)
    assert ({*map(len, rows)}, text[-1], len(text) > 500) == ({len(header)}, "\n", True)


@pytest.mark.parametrize("command", [["census", "--plot"], ["solve", SAMPLE, "--svg"]])
def test_a_picture_that_cannot_be_saved_harms_no_older_one(cli, tmp_path, monkeypatch, command):
    def fail(_):
        raise OSError(errno.ENOSPC, "full")

    if "--plot" in command:
        pytest.importorskip("matplotlib")
    path = tmp_path / "picture.svg"
    path.write_text("older")
    monkeypatch.setattr(os, "fsync", fail)
    ran = cli("change", *command, path)
    assert (ran.status, ran.err) == (2, f"coinsolve: {path}: full\n")
    assert (path.read_text(), list(tmp_path.glob("*.partial"))) == ("older", [])


def test_a_missing_folder_is_named_by_the_output(cli, tmp_path):
    path = tmp_path / "none" / "out.csv"
    ran = cli("change", "batch", "-", "--output", path, stdin=SAMPLE)
    assert (ran.status, ran.err.rpartition(": ")[0]) == (2, f"coinsolve: {path}")
    assert not path.parent.exists()


@on_posix
def test_a_link_and_a_mode_survive(tmp_path):
    real, link, bystander = (tmp_path / name for name in ("real.csv", "link.csv", "other"))
    real.write_text("older")
    real.chmod(0o600)
    link.symlink_to(real)
    bystander.write_text("keep")
    (tmp_path / "real.csv.partial").symlink_to(bystander)
    with pytest.warns(UserWarning, match="moved"):
        change.solve_file(io.StringIO(SAMPLE), link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert (real.read_text().count("\n"), bystander.read_text()) == (2, "keep")


@pytest.mark.parametrize("ending", ["", ".partial", ".partial.kept", ".partial.lock", ".job"])
def test_an_input_that_the_run_would_write_over_is_refused(tmp_path, ending):
    source = tmp_path / f"out.csv{ending}"
    source.write_text(SAMPLE)
    for resume in (False, True):
        with pytest.raises(InputError, match="would overwrite the input"):
            change.solve_file(source, tmp_path / "." / "out.csv", resume=resume)
    assert (source.read_text(), [*tmp_path.iterdir()]) == (SAMPLE, [source])


def test_a_file_with_the_name_of_the_record_is_never_replaced(tmp_path):
    (tmp_path / "out.job").write_text("#!/bin/sh")
    with pytest.raises(InputError, match=r"out\.job is not a record"):
        change.solve_file(io.StringIO(SAMPLE), tmp_path / "out")
    assert (tmp_path / "out.job").read_text() == "#!/bin/sh"


@pytest.mark.parametrize("text", ["", "id,board\n"])
def test_an_empty_input_leaves_older_results(cli, tmp_path, text):
    (tmp_path / "out.csv").write_text("older")
    ran = cli("change", "batch", "-", "--output", tmp_path / "out.csv", stdin=text)
    assert (ran.status, (tmp_path / "out.csv").read_text()) == (2, "older")


@pytest.mark.parametrize("name", ["out.json", "OUT.JSONL"])
def test_a_name_may_ask_for_json(tmp_path, name):
    change.solve_file(io.StringIO(SAMPLE), tmp_path / name)
    assert json.loads((tmp_path / name).read_text())["length"] == 10


@pytest.mark.parametrize("name", ["out.csv.gz", "out.xlsx", "out.parquet", "out.tsv"])
def test_a_name_that_promises_another_format_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot end in"):
        change.solve_file(io.StringIO(SAMPLE), tmp_path / name)
    assert not [*tmp_path.iterdir()]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_device_is_named(cli):
    ran = cli("change", "batch", "-", "--output", "/dev/full", stdin=SAMPLE)
    assert (ran.status, ran.err) == (2, "coinsolve: /dev/full: No space left on device\n")


@pytest.mark.parametrize("opened", [False, True])
def test_appending_to_the_input_is_refused(tmp_path, opened):
    path = tmp_path / "boards.csv"
    path.write_text(SAMPLE)
    with (
        open(path, "rb") as source,
        open(path, "ab") as output,
        pytest.raises(InputError, match="would overwrite the input"),
    ):
        change.solve_file(source if opened else path, output, timeout=20)
    assert path.read_text() == SAMPLE


@pytest.mark.parametrize("flags", [[], ["--approximate", "--board-timeout=60"]])
def test_moves_may_be_left_out(cli, flags):
    text = f'board,note\n{SAMPLE},plain\n{SAMPLE},"a ""quote"""\n'
    as_csv = cli("change", "batch", "-", "--no-moves", *flags, stdin=text).out
    as_json = cli("change", "batch", "-", "--no-moves", "--json", *flags, stdin=text).out
    rows = [*csv.DictReader(io.StringIO(as_csv)), *map(json.loads, as_json.splitlines())]
    assert [(int(row["length"]), row["moves"]) for row in rows] == [(10, "")] * 4
