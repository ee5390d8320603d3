"""Move generation for the FIGHT peers, with the engine's own cut: only full takes are tried."""

import functools
import itertools
import operator


def make_successors(values, hand):
    """A function from the two hands, as counts, to the hands that the mover can end up with."""

    @functools.cache
    def changes(coin, table):
        found = []
        for take in itertools.product(*(range(count + 1) for count in table)):
            room = values[coin] - 1 - sum(map(operator.mul, take, values))
            if room >= 0 and all(take[d] == table[d] or values[d] > room for d in range(coin)):
                score = room - 4 * (take[0] if take else -1)
                found.append((score, (*take, -1, *[0] * (len(values) - coin - 1))))
        return found

    def successors(own, other):
        table = tuple([2 * n - a - b for n, a, b in zip(hand, own, other, strict=True)])
        moves = [move for coin, n in enumerate(own) if n for move in changes(coin, table[:coin])]
        return [tuple(map(operator.add, own, change)) for _, change in sorted(moves)]

    return successors
