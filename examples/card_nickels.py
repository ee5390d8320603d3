"""Are dimes and quarters more or less equal to their value in nickels, as the card says?

Wherever the mover holds one, swap it for new nickels and see whether the winner changes.
"""

from collections import Counter

from usual_positions import usual_positions

from coinsolve import fight

NAMES = {10: "dime", 25: "quarter"}

swaps: Counter[tuple[int, int]] = Counter()  # by coin, and by the mover's gain: -1, 0 or 1
for position, won in usual_positions():
    for coin in NAMES.keys() & position.hands[0]:
        hand = [*position.hands[0], *[5] * (coin // 5)]
        hand.remove(coin)
        swapped = fight.Position([hand, position.hands[1]], position.table)
        wins = fight.solve(swapped, winner_only=True).winners == (0,)
        swaps[coin, wins - won] += 1

print("| swapped | positions | same winner | the holder now wins | the holder now loses |")
print("|---|---|---|---|---|")
for coin, name in NAMES.items():
    counts = [swaps[coin, gain] for gain in (0, 1, -1)]
    shares = " | ".join(f"{count / sum(counts):.1%}" for count in counts)
    print(f"| {name} | {sum(counts):,} | {shares} |")
