"""The defaults that come from the machine: cores, memory and the folder of stored tables."""

import sys

import pytest

from coinsolve import InputError, _machine, change
from tests.cases import SAMPLE

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@on_linux
def test_the_cache_folder_is_never_relative(tmp_path, monkeypatch):
    monkeypatch.delenv("COINSOLVE_CACHE")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert _machine.cache_folder() in (str(tmp_path / ".cache" / "coinsolve"), None)
    monkeypatch.delenv("HOME")
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert _machine.cache_folder() is None


@on_linux
def test_the_first_release_s_folder_on_macos_stays_in_use(tmp_path, monkeypatch):
    monkeypatch.delenv("COINSOLVE_CACHE")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert _machine.cache_folder() == str(tmp_path / "coinsolve")
    released = tmp_path / "Library" / "Caches" / "coinsolve"
    released.mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert _machine.cache_folder() == str(released)


def test_a_bad_cap_is_named_once_the_disk_is_needed(monkeypatch):
    monkeypatch.setenv("COINSOLVE_CACHE_SIZE", "lots")
    with pytest.raises(InputError, match="COINSOLVE_CACHE_SIZE"):
        change.prepare(SAMPLE)
