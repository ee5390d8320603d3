"""Runs the examples in the README and the manual."""

import doctest
import json
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

from coinsolve import change
from tests.cases import ROOT, SAMPLE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pages_with("console")
def test_command_line_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in "".join(blocks(page, "console")).split("$ ")[1:]:
        line, expected = example.split("\n", 1)
        line, _, output = line.partition(" > ")
        *feed, command = map(shlex.split, line.split(" | "))
        ran = cli(*command[1:], stdin=feed[0][1] if feed else "")
        assert ran.status == 0
        if output:
            (tmp_path / output).write_text(ran.out)
            continue
        assert doctest.OutputChecker().check_output(expected, ran.out, FLAGS), ran.out


@pytest.mark.compiles
@pytest.mark.unsanitized
def test_the_cython_example(tmp_path, monkeypatch):
    (source,) = blocks(ROOT / "docs" / "c-api.md", "cython")
    (tmp_path / "manual.pyx").write_text(source)
    monkeypatch.setenv("CFLAGS", "-O0")
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-3iq", "manual.pyx"]
    subprocess.run(build, cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    assert __import__("manual").sample_length() == 10


@pytest.mark.unsanitized
def test_the_recipe_for_pytest_benchmark(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # which would turn benchmarks off
    (source,) = blocks(ROOT / "docs" / "python.md", "python")
    (tmp_path / "test_speed.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-q", "--benchmark-autosave"]
    subprocess.run(command, cwd=tmp_path, check=True)
    subprocess.run([*command, "--benchmark-compare"], cwd=tmp_path, check=True)
    runs = [json.loads(path.read_text()) for path in tmp_path.glob(".benchmarks/*/*.json")]
    first, second = (run["benchmarks"][0]["extra_info"]["nodes"] for run in runs)
    assert first == second > 0


def run_example(name, *flags):
    return subprocess.check_output([sys.executable, ROOT / "examples" / name, *flags], text=True)


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.parametrize("name", ["card_variants.py", "card_nickels.py", "card_thrift.py"])
def test_the_results_page_holds_what_the_examples_print(name):
    table = run_example(name)
    assert table.count("\n") >= 3
    assert table in (ROOT / "docs" / "results.md").read_text(encoding="utf-8")


@pytest.mark.unsanitized
def test_the_split_census():
    assert run_example("split_census.py") == "34,650 shuffles take 392,362 moves\n"


@pytest.mark.unsanitized
def test_self_play_gives_each_game_one_winner():
    rows = run_example("seat_chances.py", "--games", "1", "--playouts", "10").splitlines()[2:]
    assert [(row.count("%") // 2, row.count("100%")) for row in rows] == [
        (n, 1) for n in range(3, 7)
    ]


@pytest.mark.unsanitized
def test_the_labelled_data_set(tmp_path):
    run_example("labelled_boards.py", tmp_path / "eight.npz")
    with np.load(tmp_path / "eight.npz") as saved:
        boards, lengths, by_move = saved["boards"], saved["lengths"], saved["move_lengths"]
        assert saved["is_test"].sum() == 1000
    assert np.unique(boards, axis=0).shape == (10_000, 3, 3)
    assert lengths[0] == change.solve(boards[0], target="sorted").length
    best = np.where(by_move < 0, 99, by_move).min(axis=1)
    assert (best == lengths)[lengths > 0].all()


def test_the_picture_in_the_readme_is_current():
    assert (ROOT / "docs" / "solution.svg").read_text() == change.solve(SAMPLE)._repr_svg_()


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(
            r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in map(anchor_of, headings), (page.name, path, anchor)
