"""Gives a Python that has a certain commit installed."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.tracking.measure import ROOT


def git(*arguments: str) -> str:
    """What git prints, which is nothing if it fails."""
    done = subprocess.run(["git", *arguments], cwd=ROOT, text=True, capture_output=True)
    return "" if done.returncode else done.stdout.strip()


def full_hash(commit: str) -> str:
    found = git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}")
    if not found:
        raise SystemExit(f"{commit} is not a commit")
    return found


@contextlib.contextmanager
def python_with(version: str) -> Iterator[str]:
    """`version` is a commit to build, or the path of a Python that has coinsolve already."""
    if os.path.isfile(version):
        yield os.path.abspath(version)  # resolving links would leave its environment
        return
    source = f"git+{ROOT.as_uri()}@{full_hash(version)}"
    print(f"building {version}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        python = str(Path(folder, "Scripts" if os.name == "nt" else "bin", "python"))
        # pip would keep a wheel of the commit, and hand it out again after a change of compiler.
        subprocess.run([python, "-m", "pip", "install", "-q", "--no-cache-dir", source], check=True)
        yield python
