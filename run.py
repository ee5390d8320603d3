"""Sets up .venv if need be, then runs a job in it. Needs only Python and a C++ compiler.

python3 run.py                  solve every Change Change shuffle, and FIGHT
python3 run.py test             run the tests
python3 run.py docs             build the manual in build/docs
python3 run.py bench [--all]    run the benchmarks, and save the results
python3 run.py gate [--renew]   check the counts against the committed baseline
python3 run.py compare OLD NEW  time two commits against each other
python3 run.py record [COMMIT]  add a commit's times and instructions to the history
python3 run.py chart            draw the history, or the saved results
python3 run.py peers            time other solvers on the same inputs
"""

import ast
import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each job: the extras that it needs, and the modules that it runs.
JOBS = {
    "solve": ("", ["coinsolve change census", "coinsolve fight solve"]),
    "test": ("test", ["pytest"]),
    "docs": ("docs", ["sphinx -W --keep-going docs build/docs"]),
    "bench": ("test", ["pytest bench --benchmark-autosave --benchmark-columns=min,median,max"]),
    "gate": ("", ["bench.tracking.gate"]),
    "compare": ("", ["bench.tracking.compare"]),
    "record": ("", ["bench.tracking.record"]),
    "chart": ("plot", ["bench.tracking.chart"]),
    "peers": ("", ["bench.studies.peers"]),
}


def fingerprint() -> str:
    paths = [ROOT / "pyproject.toml", ROOT / "CMakeLists.txt"]
    paths += sorted([*(ROOT / "native").rglob("*"), *(ROOT / "src").rglob("*")])
    digest = hashlib.sha256(os.environ.get("SKBUILD_CMAKE_DEFINE", "").encode())
    for path in paths:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path) + path.read_bytes())
    return digest.hexdigest()


def pip_install(*arguments: str) -> None:
    command = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--no-compile"]
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    subprocess.run([*command, *arguments], cwd=ROOT, env=os.environ | {"PATH": path}, check=True)


def build_tools() -> list[str]:
    # Python 3.10 has no TOML reader, and this list is also a Python literal.
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    requires = re.findall(r"^requires = (\[.*?^\])", project, re.DOTALL | re.MULTILINE)
    return [*ast.literal_eval(requires[0]), "cmake", "ninja"]


def install(extra: str) -> None:
    stamp = VENV / "installed.txt"
    done = stamp.read_text().split() if stamp.exists() else []
    wanted = [fingerprint(), *extra.split()]
    if set(wanted) <= set(done):
        return
    print("Installing coinsolve into .venv; the first build takes a few minutes.", flush=True)
    if not done:
        venv.create(VENV, with_pip=True)
    package = f".[{extra}]" if extra else "."
    # With the same tools and the same folder each time, only what has changed is compiled.
    pip_install(*build_tools())
    settings = [
        "--config-settings=build-dir=build/run",
        "--config-settings=cmake.define.COINSOLVE_HOOKS=ON",
    ]
    pip_install("--no-build-isolation", *settings, package)
    stamp.write_text(" ".join({*wanted, *(done if wanted[0] in done else [])}))


def main(job: str = "solve", *arguments: str) -> int:
    if sys.version_info < (3, 10):  # noqa: UP036
        raise SystemExit("coinsolve needs Python 3.10 or later")
    if job not in JOBS:
        print(__doc__)
        return 0 if job in ("-h", "--help") else 2
    extra, commands = JOBS[job]
    # .venv is installed uncompiled, so with this each process would compile its imports anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["COINSOLVE_REQUIRE_HOOKS"] = "1"  # so that no test is skipped for want of them
    try:
        install(extra)
        for command in commands:
            print(flush=True)
            subprocess.run([PYTHON, "-m", *command.split(), *arguments], cwd=ROOT, check=True)
    except subprocess.CalledProcessError as error:
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
