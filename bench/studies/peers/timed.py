"""Times one solver on the job that standard input holds, imports left out."""

import importlib
import json
import sys
import time

if __name__ == "__main__":
    solver, job = (
        importlib.import_module(f"bench.studies.peers.{sys.argv[1]}"),
        json.load(sys.stdin),
    )
    start = time.perf_counter()
    answer = solver.solve(job)
    print(json.dumps({"answer": answer, "seconds": time.perf_counter() - start}))
