"""Describes the installed public interface. Run as a module, it prints that as JSON."""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import re
from pathlib import Path

import coinsolve
from coinsolve.cli import main

MODULES = ["", ".change", ".fight", ".reference.change", ".reference.fight"]
BOARD = "1 5 10 / 25 25 10 / 1 5 X"
JSON_COMMANDS = [
    ["change", "solve", BOARD],
    ["change", "solve", "1 2 3 / 4 5 6 / 7 8 X"],
    ["change", "verify", BOARD, "F"],
    ["change", "verify", BOARD, "A"],
    ["change", "prepare", BOARD],
    ["change", "census"],
    ["fight", "solve"],
    ["fight", "analyze"],
    ["fight", "coalitions"],
    ["cache", "info"],
    ["cache", "clear"],
]


def public_things():
    for suffix in MODULES:
        module = importlib.import_module(f"coinsolve{suffix}")
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def signatures():
    """The parameters of what can be called, and None for any other name."""
    found = {}
    for name, thing in public_things():
        found[name] = parameters(thing) if inspect.isfunction(thing) else None
        if not inspect.isclass(thing):
            continue
        bases = [base for base in thing.__mro__[1:-1] if "._" not in base.__module__]
        found.update((f"{name} is a {base.__name__}", None) for base in bases)
        if dataclasses.is_dataclass(thing):
            fields = [field.name for field in dataclasses.fields(thing)]
            found.update((f"{name}.{field}", None) for field in fields)
        for key in vars(thing):
            if key == "__init__" or key[0] != "_":
                member = getattr(thing, key)
                found[f"{name}.{key}"] = parameters(member) if callable(member) else None
    return found


def output_of(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main(arguments)
    return out.getvalue()


def flags():
    pages = [[]]
    for page in pages:
        text = output_of(*page, "--help")
        pages += [[*page, name] for name in re.findall(r"^    ([a-z]+)\b", text, re.MULTILINE)]
        for flag in re.findall(r"^  (?:-h, )?(--[a-z-]+)", text, re.MULTILINE):
            yield " ".join([*page, flag])


def json_keys():
    def paths(value):
        if isinstance(value, list) and value:
            yield from paths(value[0])
        for key in value if isinstance(value, dict) else ():
            yield key
            yield from (f"{key}.{inner}" for inner in paths(value[key]))

    for command in JSON_COMMANDS:
        for path in paths(json.loads(output_of(*command, "--json"))):
            yield f"{' '.join(command)}: {path}"


def c_api():
    """Cython refuses an extension whose function types differ from these, letter for letter."""
    from coinsolve import capi

    for name, capsule in capi.__pyx_capi__.items():
        yield f"{name}: {repr(capsule).split(chr(34))[1]}"
    header = Path(coinsolve.__file__).with_name("capi.pxd").read_text()
    yield from re.findall(r"^    (?!API_VERSION)([A-Z_]+ = -?\d+)", header, re.MULTILINE)


LISTS = {"flags": flags, "json keys": json_keys, "C API": c_api}

if __name__ == "__main__":
    lists = {name: sorted(describe()) for name, describe in LISTS.items()}
    text = json.dumps({"signatures": signatures(), **lists}, indent=1)
    print(re.sub(r"\n {3,}|\n  (?=\])", "", text))
