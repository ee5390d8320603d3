"""The command when its streams or its files refuse."""

import errno
import gc
import json
import sys
from pathlib import Path

import pytest

from coinsolve import change
from coinsolve.cli import main
from tests.cases import SAMPLE


@pytest.mark.parametrize(
    ("stream", "command"),
    [
        ("stdout", ["change", "solve", SAMPLE]),
        ("stdout", ["change", "census"]),
        ("stdout", ["change", "census", "--output", "-"]),
        ("stdin", ["change", "batch", "-"]),
        ("stdin", ["change", "play"]),
    ],
)
def test_a_closed_stream_is_named(stream, command, capsys, monkeypatch):
    monkeypatch.setattr(sys, stream, None)
    assert main(command) == 2
    assert capsys.readouterr().err == f"coinsolve: standard {stream[3:]}put: it is closed\n"


def test_notes_never_join_the_output(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["change", "solve", "0 5 9 /", "--gap=9", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["length"] == 0


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_a_closed_pipe_as_windows_reports_it(platform, status, cli, monkeypatch):
    def refuse(_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("coinsolve.cli._cache.print_json", refuse)
    assert cli("cache", "info", "--json").status == status


def test_clear_goes_on_past_a_table_that_refuses(cli, cache, monkeypatch):
    change.prepare(SAMPLE)
    change.prepare("1 1 5 / 10 1 5 / 10 1 X")
    unlink, refused = Path.unlink, []

    def unlink_all_but_the_first(path, missing_ok):
        if not refused:
            refused.append(path)
            raise PermissionError(errno.EACCES, "in use")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", unlink_all_but_the_first)
    ran = cli("cache", "clear", "--json")
    assert (ran.status, json.loads(ran.out)["files"], list(cache.iterdir())) == (2, 1, refused)
    assert f"{refused[0]} stays: in use" in ran.err


def test_a_caller_s_garbage_collection_is_left_as_it_was(cli):
    before = gc.get_threshold(), gc.get_freeze_count()
    assert cli("change", "batch", "-", stdin=SAMPLE).status == 0
    assert (gc.get_threshold(), gc.get_freeze_count()) == before
