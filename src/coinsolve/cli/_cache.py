"""The commands on the folder of stored tables."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from coinsolve import _machine
from coinsolve._call import core
from coinsolve._checks import warn
from coinsolve.cli._commands import Topic, json_flag
from coinsolve.cli._output import Status, count_of, describe_size, print_json, say

if TYPE_CHECKING:
    from pathlib import Path


def add_topic(topics: Any) -> None:
    topic = Topic(topics, "cache", "manage the tables stored on disk", "info")
    topic.add("info", info, "list the stored tables", "", json_flag)
    topic.add("clear", clear, "delete the stored tables, and no other file", "", json_flag)


def info(flags: Namespace) -> Status:
    folder, files = _stored()
    size, cap = sum(size for _, size in files), _machine.cache_cap()
    if flags.json:
        print_json({"folder": folder, "files": len(files), "bytes": size, "cap": cap})
    elif folder is None:
        print("The cache is off.")
    else:
        tables = count_of(len(files), "table")
        say(f"{folder} holds {tables}: {describe_size(size)} of at most {describe_size(cap)}.")
    return Status.DONE


def clear(flags: Namespace) -> Status:
    folder, files = _stored()
    deleted = []
    for path, size in files:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:  # Windows keeps a table that some process has mapped
            warn(f"{path} stays: {error.strerror}")
        else:
            deleted.append(size)
    if flags.json:
        print_json({"folder": folder, "files": len(deleted), "bytes": sum(deleted)})
    else:
        print(f"Deleted {count_of(len(deleted), 'table')}, {describe_size(sum(deleted))}.")
    return Status.DONE if len(deleted) == len(files) else Status.BAD_INPUT


def _stored() -> tuple[str | None, list[tuple[Path, int]]]:
    folder = _machine.cache_folder()
    return folder, core.stored_files(folder) if folder else []
