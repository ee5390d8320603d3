"""The defaults that come from the machine: cores, memory and the folder of stored tables."""

import sys

import pytest

from coinsolve import InputError, _machine, change
from tests.cases import SAMPLE, run_python

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@on_linux
@pytest.mark.parametrize(("variable", "within"), [("HOME", ".cache"), ("XDG_CACHE_HOME", "")])
def test_tables_are_stored_in_the_user_s_cache(variable, within, tmp_path, monkeypatch):
    monkeypatch.delenv("COINSOLVE_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    tables = change.prepare(SAMPLE)
    folders = [path.parent for path in tmp_path.rglob("*.table")]
    assert folders == [tmp_path / within / "coinsolve"] * len(tables) != []


@on_linux
def test_a_user_without_a_home_stores_nothing_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("COINSOLVE_CACHE")
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert {table["stored"] for table in change.prepare(SAMPLE)} == {False}
    assert list(tmp_path.iterdir()) == []


def test_a_bad_cap_is_named_once_the_disk_is_needed(monkeypatch):
    monkeypatch.setenv("COINSOLVE_CACHE_SIZE", "lots")
    with pytest.raises(InputError, match="COINSOLVE_CACHE_SIZE"):
        change.prepare(SAMPLE)


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "1000", "cpu.max": "150 100"}),
        ("0::/", {"memory.max": "2000", "memory.high": "1000", "cpu.max": "200 100"}),
        (
            "3:memory:/a\n2:cpu,cpuacct:/",
            {
                "memory/a/memory.limit_in_bytes": "1000",
                "cpu/cpu.cfs_quota_us": "200",
                "cpu/cpu.cfs_period_us": "100",
            },
        ),
    ],
)
def test_defaults_respect_a_container(groups, files, tmp_path, monkeypatch):
    paths = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{k}": v for k, v in files.items()}
    for name, text in paths.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert _machine.container_cores(str(tmp_path)) == 2
    limit = _machine.container_memory(str(tmp_path))
    monkeypatch.setattr(_machine, "container_memory", lambda: limit)
    assert sys.platform == "win32" or _machine.default_memory() == 500


@on_linux
@pytest.mark.unsanitized
def test_the_default_memory_respects_the_limit_on_data():
    code = """
        import resource
        from coinsolve import _machine
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, resource.RLIM_INFINITY))
        print(_machine.default_memory() >> 20)
    """
    assert run_python(code) == "50"


def test_the_default_threads_respect_python_s_cpu_count(monkeypatch):
    monkeypatch.setattr(_machine, "container_cores", lambda: None)
    monkeypatch.setenv("PYTHON_CPU_COUNT", "default")
    usual = _machine.usable_cores()
    monkeypatch.setenv("PYTHON_CPU_COUNT", str(usual + 1))
    assert _machine.usable_cores() == usual + 1
