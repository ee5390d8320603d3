"""Seeded mutations of sound input. COINSOLVE_FUZZ_ROUNDS and COINSOLVE_FUZZ_SEED set the run."""

import os
import random

ROUNDS = int(os.environ.get("COINSOLVE_FUZZ_ROUNDS", "200"))
SEED = int(os.environ.get("COINSOLVE_FUZZ_SEED", "0"))
TOKENS = [
    *(bytes([byte]) for byte in b"0159xX_./,;|\t\n\r \"'()[]{}-+#e\0\x1a\xff"),
    *(word.encode() for word in ["board", "and", "1e99", "9" * 5000, "\ufeff", "\xb2", "\u0661"]),
]


def mutants(samples, count):
    rng = random.Random(SEED)
    for _ in range(count):
        sample = rng.choice(samples)
        data = bytearray(sample if isinstance(sample, bytes) else sample.encode())
        for _ in range(rng.choice([1, 1, 2, 4, 12])):
            at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
            inserts = [b"", rng.choice(TOKENS), rng.randbytes(1), data[other : other + 20]]
            data[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.choice(inserts)
        yield bytes(data)
