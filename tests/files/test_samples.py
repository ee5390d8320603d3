"""Files as people and their tools write them. None may be read wrongly."""

import json
import re
import shlex

import pytest

from tests.cases import read_json_lines
from tests.files.runs import run_file


@pytest.mark.parametrize("case", read_json_lines("inputs.jsonl"), ids=lambda case: case["name"])
def test_inputs_as_people_type_and_save_them(cli, case):
    command, *arguments = case["args"]
    source = ["-"] if "file" in case else []
    ran = cli("change", command, "--json", *source, *arguments, stdin=case.get("file", ""))
    if "mentions" in case:
        assert case["mentions"] in ran.out + ran.err
    elif "refusal" in case and (ran.status or "lengths" not in case):
        assert (ran.status, ran.out, case["refusal"] in ran.err) == (2, "", True), ran.err
    else:
        assert [json.loads(line)["length"] for line in ran.out.splitlines()] == case["lengths"]
        assert (ran.status, ran.err if "--gap" not in arguments else "") == (0, "")


def advice_in(message):
    """The keywords of each set of flags that a refusal names."""
    for flags in re.search(r"; pass (--.*)", message)[1].split(" or "):
        words = shlex.split(flags)
        pairs = zip(words[::2], words[1::2], strict=True)
        yield {name[2:]: int(value) if name == "--rows" else value for name, value in pairs}


@pytest.mark.parametrize("name", ["habits.jsonl", "saved.jsonl"])
def test_nearly_all_are_read_with_no_flag_and_the_rest_with_one_that_is_named(name):
    cases, refused = read_json_lines(name), 0
    for case in cases:
        data = case["file"].encode(case.get("encoding", "utf-8"))
        keywords = {"target": case["target"], "board_timeout": 0, "moves": False}
        run = run_file(data, **keywords)
        if run.error is None:
            assert run.column("board") == case["boards"], case["file"]
            continue
        refused += 1
        assert (run.column("board"), run.error[:5]) == ([], "line "), case["file"]
        if not case.get("ordinary", True):
            continue
        runs = [run_file(data, **keywords, **more) for more in advice_in(run.error)]
        assert [run.error for run in runs] == [None] * len(runs), case["file"]
        assert case["boards"] in [run.column("board") for run in runs], case["file"]
    assert refused <= 0.03 * len(cases)
