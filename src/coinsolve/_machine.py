"""What this process may use: cores, memory and a folder for stored tables."""

import functools
import os
import re
import sys
from collections.abc import Iterator

from coinsolve._checks import show
from coinsolve._errors import InputError

if sys.platform != "win32":
    import resource

LARGEST_DEFAULT_MEMORY = 4 << 30
DEFAULT_CACHE_CAP = 4 << 30
_ARENA_BYTES = 64 << 20  # the address space that glibc's allocator reserves for each thread
_USUAL_STACK_BYTES = 8 << 20


def parse_size(text: str, name: str) -> int:
    """Bytes, from text such as `512M` or `1.5GiB`."""
    match = re.fullmatch(r"([0-9]{1,19}(?:\.[0-9]{1,9})?) ?(?:([kmgt])i?)?b?", text.strip().lower())
    if not match:
        raise InputError(f"{name} must be a size such as 512M or 2G, not {show(text)}")
    return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))


def usable_cores() -> int:
    # Python itself reads this variable only from 3.13 on.
    told = os.environ.get("PYTHON_CPU_COUNT", "")
    if sys.version_info >= (3, 13) and "cpu_count" in sys._xoptions:
        cores = os.process_cpu_count() or 1
    elif re.fullmatch("[1-9][0-9]{0,2}", told):
        cores = int(told)
    elif hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return min(cores, container_cores() or cores)


def usable_memory() -> int:
    """The least of the machine's memory, a container's limit and the process's own."""
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX: its size, then the physical memory
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[1])
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), container_memory() or 0]
    return min(limit for limit in [*limits, _address_space()] if limit > 0)


def most_threads() -> int | None:
    """Where address space is limited, the threads whose stacks and arenas fit a quarter of it."""
    if sys.platform == "win32" or not (space := _address_space()):
        return None
    stack = max(resource.getrlimit(resource.RLIMIT_STACK)[0], _USUAL_STACK_BYTES)
    return 1 + space // 4 // (stack + _ARENA_BYTES)


def default_memory() -> int:
    return min(usable_memory() // 2, LARGEST_DEFAULT_MEMORY)


def cache_folder() -> str | None:
    named = os.environ.get("COINSOLVE_CACHE")
    if not named:
        return _user_cache()
    return None if named.lower() == "off" else os.path.expanduser(named)


def cache_cap() -> int:
    size = os.environ.get("COINSOLVE_CACHE_SIZE")
    return parse_size(size, "COINSOLVE_CACHE_SIZE") if size else DEFAULT_CACHE_CAP


@functools.cache
def container_memory(root: str = "/") -> int | None:
    files = (("", "memory.max"), ("", "memory.high"), ("memory", "memory.limit_in_bytes"))
    limits = [_numbers(folder, name) for kind, name in files for folder in _cgroups(root, kind)]
    return min((limit[0] for limit in limits if limit), default=None)


@functools.cache
def container_cores(root: str = "/") -> int | None:
    quotas = [_numbers(folder, "cpu.max") for folder in _cgroups(root, "")]
    quotas += [
        _numbers(folder, "cpu.cfs_quota_us") + _numbers(folder, "cpu.cfs_period_us")
        for folder in _cgroups(root, "cpu")
    ]
    return min((-(-quota[0] // quota[1]) for quota in quotas if len(quota) == 2), default=None)


def _cgroups(root: str, controller: str) -> Iterator[str]:
    """The folders of this process's control group and of all above it, whose limits also hold."""
    for line in _read(os.path.join(root, "proc/self/cgroup")).splitlines():
        _, controllers, path = line.split(":", 2)
        if controller in controllers.split(","):
            parts = [part for part in path.split("/") if part]
            for depth in range(len(parts) + 1):
                yield os.path.join(root, "sys/fs/cgroup", controller, *parts[:depth])


def _numbers(folder: str, name: str) -> list[int]:
    return [int(word) for word in _read(os.path.join(folder, name)).split() if word.isdigit()]


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""


def _user_cache() -> str | None:
    """None for a user without a home."""
    import platformdirs

    try:
        folder = platformdirs.user_cache_dir("coinsolve", appauthor=False, opinion=False)
    except RuntimeError:
        return None
    return folder if os.path.isabs(folder) else None  # as older versions of it may give


def _address_space() -> int:
    """What `ulimit -v` and `ulimit -d` allow, or 0 for no limit."""
    if sys.platform == "win32":
        return 0
    limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min((limit for limit in limits if limit > 0), default=0)
