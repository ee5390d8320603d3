"""The commands on the folder of stored tables."""

from argparse import Namespace
from pathlib import Path

from coinsolve import _core, _machine
from coinsolve.cli._output import Status, count_of, describe_size, print_json


def info(flags: Namespace) -> Status:
    folder, files = _stored()
    size, cap = sum(size for _, size in files), _machine.cache_cap()
    if flags.json:
        print_json({"folder": folder, "files": len(files), "bytes": size, "cap": cap})
    elif folder is None:
        print("The cache is off.")
    else:
        tables = count_of(len(files), "table")
        print(f"{folder} holds {tables}: {describe_size(size)} of at most {describe_size(cap)}.")
    return Status.DONE


def clear(flags: Namespace) -> Status:
    folder, files = _stored()
    for path, _ in files:
        path.unlink(missing_ok=True)
    size = sum(size for _, size in files)
    if flags.json:
        print_json({"folder": folder, "files": len(files), "bytes": size})
    else:
        print(f"Deleted {count_of(len(files), 'table')}, {describe_size(size)}.")
    return Status.DONE


def _stored() -> tuple[str | None, list[tuple[Path, int]]]:
    folder = _machine.cache_folder()
    return folder, _core.stored_files(folder) if folder else []
