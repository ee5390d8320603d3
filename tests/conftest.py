import io
import os
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import coinsolve
from coinsolve import _core
from coinsolve.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


class AbsentHooks:
    """Stands for `_core.testing` in a wheel, and skips each test that uses it."""

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        pytest.skip("this build has no test hooks (COINSOLVE_HOOKS)")


if not hasattr(_core, "testing"):
    if os.environ.get("COINSOLVE_REQUIRE_HOOKS"):
        raise pytest.UsageError("coinsolve was built without the CMake option COINSOLVE_HOOKS")
    _core.testing = AbsentHooks()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Each test starts with no tables, in memory or on disk."""
    folder = tmp_path / "cache"
    monkeypatch.setenv("COINSOLVE_CACHE", str(folder))
    monkeypatch.delenv("COINSOLVE_CACHE_SIZE", raising=False)
    coinsolve.release()
    return folder


@pytest.fixture(params=["fast", "portable"])
def each_instruction_set(request, monkeypatch):
    monkeypatch.setenv("COINSOLVE_PORTABLE", str(int(request.param == "portable")))


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
