"""Keeps the tree readable: includes run one way."""

import graphlib
import re

from tests.cases import ROOT

SOURCES = (".py", ".pyi", ".pyx", ".cpp", ".hpp", ".h")
NATIVE = ROOT / "native"

# A folder may include those before it in its chain.
SHARED = ["support", "cache"]
CHANGE = ["model", "pdb", "heuristic", "search", "plan", "rows", ""]
FIGHT = ["model", "tablebase", "search", ""]
CHAINS = [
    [*SHARED, *(f"{game}/{part}".rstrip("/") for part in parts), "bindings"]
    for game, parts in (("change", CHANGE), ("fight", FIGHT))
]


def includes():
    return {
        path.relative_to(NATIVE).as_posix(): re.findall(r'#include "(.*)"', path.read_text("utf-8"))
        for path in NATIVE.rglob("*")
        if path.suffix in SOURCES
    }


def test_includes_run_one_way_and_the_games_never_meet():
    def may_include(file, header):
        own, other = (name.rpartition("/")[0] for name in (file, header))
        return any(own in chain and other in chain[: chain.index(own) + 1] for chain in CHAINS)

    pairs = [(file, header) for file, headers in includes().items() for header in headers]
    assert len(pairs) > 100
    assert [pair for pair in pairs if not may_include(*pair)] == []


def test_no_headers_include_each_other():
    needs = includes()
    assert set(graphlib.TopologicalSorter(needs).static_order()) == set(needs)
