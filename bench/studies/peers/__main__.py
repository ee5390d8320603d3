"""Times other solvers beside coinsolve on the same inputs, and checks that the answers agree."""

import argparse
import json
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

from bench.cases.inputs import tile_boards
from bench.tracking.measure import ROOT
from coinsolve import change

# slidingpuzzle needs an older NumPy than coinsolve does, so the peers live apart.
PEERS_VENV = ROOT / "build" / "peers"
EIGHT = change.Board.parse("1 2 3 / 4 5 6 / 7 8 X")
FIGHT_PEERS = [("cached_minimax", ""), ("easy_ai", "")]
TILE_PEERS = [("sliding_puzzle", setting) for setting in ("linear_conflict", "manhattan")]
TILE_PEERS += [("fast_downward", setting) for setting in ("blind", "ipdb", "lmcut")]


def peers_python() -> str:
    python = PEERS_VENV / "bin" / "python"
    if not python.exists():
        venv.create(PEERS_VENV, with_pip=True)
    requirements = Path(__file__).with_name("requirements.txt")
    subprocess.run([python, "-m", "pip", "install", "-q", "-r", requirements], check=True)
    return str(python)


def run(python: str, module: str, job: dict[str, Any], seconds: float) -> dict[str, Any] | None:
    """The answer and the time of one call in a new process, or None at the time limit."""
    with subprocess.Popen(
        [python, "-m", "bench.studies.peers.timed", module],
        cwd=ROOT,
        env={**os.environ, "COINSOLVE_CACHE": "off"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as child:
        try:
            output = child.communicate(json.dumps(job).encode(), seconds)[0]
        except subprocess.TimeoutExpired:
            return None
        finally:
            if child.poll() is None:
                os.killpg(child.pid, signal.SIGKILL)
    if child.returncode:
        raise SystemExit(f"{module} failed")
    return json.loads(output)


def race(
    title: str, job: dict[str, Any], peers: list[tuple[str, str]], python: str, limit: float
) -> bool:
    runs = [run(sys.executable, "ours", job, 600) for _ in range(5)]
    ours = sorted(filter(None, runs), key=lambda result: result["seconds"])[2]
    print(f"\n{title}\n  {'coinsolve':34}{ours['seconds']:10.4f} s")
    agreed = True
    for module, setting in peers:
        name = f"{module} {setting}"
        if result := run(python, module, {**job, "setting": setting}, limit):
            same = result["answer"] == ours["answer"]
            ratio = result["seconds"] / ours["seconds"]
            verdict = "same answers" if same else "OTHER ANSWERS"
            print(
                f"  {name:34}{result['seconds']:10.4f} s{ratio:9,.0f} times, {verdict}", flush=True
            )
            agreed &= same
        else:
            print(f"  {name:34} not done in {limit:g} s", flush=True)
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=float, default=60, help="seconds for each peer")
    limit, python = parser.parse_args().limit, peers_python()
    duel = {"values": [1, 5, 10, 25], "hand": [4, 3, 2, 1]}
    tiles = {"boards": tile_boards(100, EIGHT, seed=1).tolist(), "target": EIGHT.grid}
    races = [
        race("FIGHT, the usual game with plies", duel, FIGHT_PEERS, python, limit),
        race("100 random eight puzzles", tiles, TILE_PEERS, python, limit),
    ]
    return int(not all(races))


if __name__ == "__main__":
    raise SystemExit(main())
