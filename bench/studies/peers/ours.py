import numpy as np

from coinsolve import change, fight


def solve(job):
    if "boards" in job:
        batch = change.solve_many(
            np.array(job["boards"]), target=job["target"], moves=True, threads=1
        )
        return batch.lengths.tolist()
    coins = [v for v, count in zip(job["values"], job["hand"], strict=True) for _ in range(count)]
    outcome = fight.solve(fight.Position.start(2, coins), threads=1)
    return [outcome.winners[0], outcome.plies]
