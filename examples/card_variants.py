"""Who wins, and how fast, under each variant on the FIGHT rules card?"""

from coinsolve import fight

VARIANTS = {
    "the usual coins": "4x1,3x5,2x10,1x25",
    "no dimes": "4x1,3x5,1x25",
    "two nickels": "4x1,2x5,2x10,1x25",
    "one nickel": "4x1,1x5,2x10,1x25",
    "no nickels": "4x1,2x10,1x25",
    "three pennies": "3x1,3x5,2x10,1x25",
    "two pennies": "2x1,3x5,2x10,1x25",
    "one penny": "1x1,3x5,2x10,1x25",
    "no pennies": "3x5,2x10,1x25",
    "other values": "4x1,3x4,2x7,1x13",
}

print("| variant | coins | winner | plies |\n|---|---|---|---|")
for name, coins in VARIANTS.items():
    outcome = fight.solve(fight.Position.start(coins=coins))
    print(f"| {name} | `{coins}` | seat {outcome.winners[0]} | {outcome.plies} |")
