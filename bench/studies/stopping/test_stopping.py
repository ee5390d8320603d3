"""How soon a job ends after its timeout, or after Ctrl-C."""

import signal
import threading
import time

import pytest

import coinsolve
from bench.cases.long_jobs import LONG_JOBS

STOP_AFTER = 0.7
LONGEST_DELAY = 0.25


@pytest.mark.parametrize("by_timeout", [True, False], ids=["timeout", "ctrl-c"])
@pytest.mark.parametrize("job", LONG_JOBS)
def test_stopping(job, by_timeout, monkeypatch):
    monkeypatch.setenv("COINSOLVE_CACHE", "off")
    coinsolve.release()
    if not by_timeout:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(STOP_AFTER, signal.raise_signal, [signal.SIGINT]).start()
    start = time.perf_counter()
    with pytest.raises(coinsolve.SearchLimitError if by_timeout else KeyboardInterrupt):
        LONG_JOBS[job](timeout=STOP_AFTER if by_timeout else None, threads=1)
    assert time.perf_counter() - start < STOP_AFTER + LONGEST_DELAY
