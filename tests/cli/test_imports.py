"""Imports run one way, and the command is a client of the games' public names."""

import ast
import graphlib
import re

from tests.cases import ROOT

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def nodes(module):
    return ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8")))


def imported_names(module):
    """Those within functions and for annotations too."""
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_modules(module):
    for name in imported_names(module):
        if name.startswith("coinsolve.") and not name.startswith("coinsolve._core"):
            yield name if name in MODULES else name.rpartition(".")[0]


def uses_private_names(module):
    private = re.compile(r"coinsolve\.(change|fight)\b.*\._|coinsolve\._core\.(change|fight)")
    return any(map(private.match, imported_names(module))) or any(
        isinstance(node, ast.Attribute)
        and re.fullmatch(r"_.*[^_]", node.attr)
        and ast.unparse(node.value) != "self"
        for node in nodes(module)
    )


def test_no_imports_run_in_a_circle():
    edges = {(module, other) for module in MODULES for other in imported_modules(module)}
    order = graphlib.TopologicalSorter()
    for module, other in edges:
        order.add(module, other)
    assert "coinsolve.change._board" in list(order.static_order())  # raises on a circle


def test_the_games_never_meet():
    for game, other in (("change", "fight"), ("fight", "change")):
        for module in MODULES:
            if f".{game}" in module:
                assert [name for name in imported_modules(module) if f".{other}" in name] == []


def test_the_command_uses_only_the_games_public_names():
    command = [module for module in MODULES if module.startswith("coinsolve.cli")]
    assert list(filter(uses_private_names, command)) == []
