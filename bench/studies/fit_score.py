"""Fits the weights in `fitted_score.hpp`. Run it as `python -m bench.studies.fit_score`.

It starts from the present weights. Each round shifts them all at random, one way and then the
other, solves fresh boards with both, and steps towards the side whose solutions were shorter. This
is Spall's simultaneous perturbation. No clock is involved, so a run repeats exactly.
"""

import argparse
import re
from pathlib import Path

import numpy as np

from bench.studies.tiers import engine_array, hooks
from coinsolve import change
from coinsolve._call import Call

HEADER = Path(__file__).parents[2] / "native/change/approximate/fitted_score.hpp"
SIDES = (5, 6, 7)
BEAM_BYTES = 1e6
SHIFT = 0.2  # of each weight
STEP = 5  # shifts, if one side were twice as long as the other


def total_length(weights: np.ndarray, boards: int, seed: int) -> int:
    total = 0
    for side in SIDES:
        dealt = change.deal(boards, rows=side, cols=side, target="gap-first", seed=seed)
        array = engine_array(dealt, range(side * side))
        rounded = weights.round().astype(int).tolist()
        total += hooks.beam_total(array, rounded, BEAM_BYTES, Call(threads=1).limits())
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--boards", type=int, default=100, help="of each size, to judge the fit")
    flags = parser.parse_args()
    present = np.array(hooks.weights, float)
    weights, rng = present.copy(), np.random.default_rng(0)
    for seed in range(1, flags.rounds + 1):
        shift = rng.choice([-1, 1], len(weights)) * np.maximum(1, SHIFT * abs(present))
        up, down = (total_length(weights + sign * shift, 4, seed) for sign in (1, -1))
        weights += STEP * np.log2(down / up) * shift

    listed = HEADER.read_text("utf-8").partition("struct ScoreWeights {")[2].partition("};")[0]
    for name, old, new in zip(re.findall(r"(\w+) = ", listed), present, weights, strict=True):
        print(f"{name} = {new:.0f},  // now {old:.0f}")
    for label, each in (("present", present), ("fitted", weights)):
        moves = total_length(each, flags.boards, seed=0)
        print(f"With the {label} weights, other boards take {moves:,} moves.")


if __name__ == "__main__":
    main()
