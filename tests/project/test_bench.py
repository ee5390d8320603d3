import contextlib
import copy
import json
import sys

import pytest

from bench.cases import names_in
from bench.tracking import base, compare, gate
from bench.tracking.measure import CaseFailedError
from tests.cases import DATA

BASELINE = json.loads(gate.BASELINE.read_text())


def take(names, run, base, flags):
    if base:
        return gate.only(names[:-1], BASELINE | {"compiler": run["compiler"]})
    return gate.only(names, run) if "--case" in " ".join(flags) else run


@pytest.fixture
def run_gate(monkeypatch, capsys):
    def run(edit, *flags):
        measured = copy.deepcopy(BASELINE)
        edit(measured)
        monkeypatch.setattr(
            gate, "take_run", lambda names, *base, **_: take(names, measured, base, flags)
        )
        return gate.main(list(flags)), capsys.readouterr().out

    return run


def scale(key, factor, **tools):
    def edit(run):
        run["cases"]["duel-2"][key] = round(run["cases"]["duel-2"][key] * factor)
        run.update(tools)

    return edit


def rename(run):
    run["cases"]["duel-1"] = run["cases"].pop("duel-2") | {"answer": 49}


def test_the_baseline_covers_the_gated_cases():
    assert set(BASELINE["cases"]) == set(names_in("gate"))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (scale("answer", 1.01), "answer changed"),
        (scale("nodes", 1.000001), "nodes changed"),
        (scale("nodes", 0.5), "nodes changed"),
        (scale("nodes", 2, compiler="another"), "nodes changed"),
        (scale("instructions", 1.04), "instructions +4.0%"),
        (scale("instructions", 1.04, python="another"), "instructions +4.0%"),
        (scale("memory", 1.6), "memory rose"),
        (lambda run: run["cases"].pop("duel-2"), "missing or renamed"),
        (rename, "missing or renamed"),
    ],
)
def test_each_kind_of_regression_fails(run_gate, edit, message):
    status, out = run_gate(edit)
    assert (status, f"FAIL: duel-2: {message}" in out) == (1, True)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (scale("instructions", 1.02), "holds"),
        (scale("memory", 1.09), "holds"),
        (scale("instructions", 0.8), "note: duel-2: instructions -20.0%"),
        (scale("instructions", 2, compiler="another"), "cannot be compared"),
    ],
)
def test_what_is_no_regression_passes(run_gate, edit, message):
    status, out = run_gate(edit)
    assert (status, message in out) == (0, True)


def test_renewing_takes_new_counts_but_never_a_wrong_answer(run_gate, tmp_path):
    flags = ["--baseline", str(tmp_path / "baseline.json")]
    assert run_gate(scale("nodes", 2), "--renew", *flags)[0] == 0
    assert run_gate(scale("answer", 2), "--renew", *flags)[0] == 1
    assert run_gate(scale("nodes", 2), *flags)[0] == 0


def test_one_case_is_checked_or_renewed_alone(run_gate, tmp_path):
    def double_all(run):
        for case in run["cases"].values():
            case["nodes"] *= 2

    path = tmp_path / "baseline.json"
    gate.write(path, BASELINE)
    flags = ["--baseline", str(path), "--case", "duel-2"]
    status, out = run_gate(double_all, *flags)
    assert (status, out.count("FAIL")) == (1, 1)
    assert run_gate(double_all, "--renew", *flags) == (0, "The baseline of duel-2 holds.\n")
    expected = copy.deepcopy(BASELINE)
    scale("nodes", 2)(expected)
    assert gate.read(path) == expected
    with pytest.raises(SystemExit, match="another compiler"):
        run_gate(scale("nodes", 3, compiler="another"), "--renew", *flags)
    assert gate.read(path) == expected


def test_a_base_keeps_instructions_checked_under_a_new_compiler(run_gate, tmp_path):
    summary = tmp_path / "summary.md"
    flags = ["--base", sys.executable, "--summary", str(summary), "--case=duel-2"]
    flags += ["--case=census-3x4", "--case=tabulate-1"]
    assert run_gate(scale("instructions", 1.02, compiler="newer"), *flags)[0] == 0
    status, out = run_gate(scale("instructions", 1.04, compiler="newer"), *flags)
    assert (status, "FAIL: duel-2: instructions +4.0% against the base" in out) == (1, True)
    table = summary.read_text()
    assert [table.count(text) for text in ("+2.0% |  |", "+4.0% | **fails**", "| new |")] == [
        1,
        1,
        2,
    ]


def test_a_change_may_renew_what_it_makes_slower(monkeypatch):
    slower = copy.deepcopy(BASELINE)
    scale("instructions", 1.5)(slower)
    monkeypatch.setattr(base, "full_hash", str)
    monkeypatch.setattr(base, "git", lambda *_: json.dumps(BASELINE))
    assert base.renewed_since("the-base", slower) == {"duel-2"}
    failures, table = base.judge(BASELINE, slower, {"duel-2"}, 0.03)
    assert (failures, "+50.0% | renewed" in table) == ([], True)


def test_a_baseline_of_the_first_release_opens(run_gate):
    path = DATA / "baseline_v1.json"
    flags = ["--baseline", str(path), "--case", "census-3x4"]
    assert run_gate(lambda run: run.update(gate.read(path)), *flags)[0] == 0


@pytest.mark.parametrize(
    ("ratios", "expected"),
    [
        ([0.9] * 7, "faster"),
        ([1.1] * 8 + [0.9], "slower"),
        ([0.5] * 6 + [1.01], "within noise"),
        ([0.5] * 5, "within noise"),
        ([1] * 9, "within noise"),
    ],
)
def test_compare_gives_a_verdict_only_past_noise(ratios, expected):
    assert compare.verdict(ratios) == expected


def test_compare_takes_turns_and_divides_the_new_time_by_the_old(monkeypatch):
    seconds, order = {"old": iter([2, 4, 1, 1]), "new": iter([1, 12, 1, 1])}, []
    answers = dict.fromkeys(seconds, compare.CASES["duel-1"].answer)

    class Runner(str):
        def measure(self):
            order.append(self)
            return {"answer": answers[self], "seconds": next(seconds[self])}

    monkeypatch.setattr(compare, "runner", lambda *given: contextlib.nullcontext(Runner(given[-1])))
    assert compare.time_ratios("duel-1", "old", "new", rounds=2) == [0.5, 3]
    assert order == ["old", "new", "new", "old"]
    answers["new"] = "another"
    with pytest.raises(SystemExit, match="a wrong answer"):
        compare.time_ratios("duel-1", "old", "new", rounds=1)


@pytest.fixture
def python_without_tabulate(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import coinsolve; del coinsolve.fight.tabulate")
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}" exec "{sys.executable}" "$@"')
    python.chmod(0o755)
    return str(python)


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_compare_skips_only_what_the_old_version_lacks(python_without_tabulate, capsys):
    lacking = ["--rounds=1", "--threads=2", "--case=tabulate-1"]
    compare.main([python_without_tabulate, sys.executable, *lacking, "--case=duel-1"])
    _, skipped, compared = capsys.readouterr().out.splitlines()
    assert "no attribute 'tabulate'" in skipped
    assert float(compared.split()[1]) > 0
    with pytest.raises(CaseFailedError, match="tabulate"):
        compare.main([sys.executable, python_without_tabulate, *lacking])
