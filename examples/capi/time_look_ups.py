"""Times a warm look-up through the C API and through Python."""

import timeit

import coinloop

from coinsolve import change

shuffles = change.shuffles()
boards = [change.Board(grid) for grid in shuffles[::50]]
solver = coinloop.Solver()
assert solver.total_moves(shuffles) == 392_362

in_c = min(timeit.repeat(lambda: solver.total_moves(shuffles), number=1)) / len(shuffles)
in_python = min(timeit.repeat(lambda: [change.solve(b) for b in boards], number=1)) / len(boards)
print(f"C API {1e9 * in_c:.0f} ns, Python {1e9 * in_python:.0f} ns: {in_python / in_c:.0f} times")
