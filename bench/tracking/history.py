"""The history file: a line of JSON for each time that a commit was measured."""

import json
from pathlib import Path
from typing import Any

FORMAT = 1
DEFAULT_PATH = Path(".benchmarks", "history.jsonl")

Entry = dict[str, Any]


def append(path: Path, entry: Entry) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unended = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
    with path.open("a", encoding="utf-8") as file:
        file.write("\n" * unended + json.dumps({"format": FORMAT, **entry}) + "\n")


def read(path: Path) -> list[Entry]:
    """The entries by commit, oldest first. Those of one commit keep their order."""
    entries = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            version = entry["format"]
        except (ValueError, KeyError, TypeError):
            raise SystemExit(f"{path}, line {number}: this is no entry of a history") from None
        if version != FORMAT:
            raise SystemExit(f"{path}, line {number}: format {version} needs a newer coinsolve")
        entries.append(entry)
    # A rebase gives many commits one date.
    return sorted(entries, key=lambda entry: (entry["committed"], entry["ancestors"]))
