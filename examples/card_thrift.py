"""How often does the card's "lose as little as you can" keep a won position won?"""

from usual_positions import usual_positions

from coinsolve import fight


def loss(move: fight.Move) -> int:
    return move.coin - sum(move.change)


positions = dict(usual_positions())
mover_wins = {position.hands: wins for position, wins in positions.items()}
won = every_choice_wins = some_choice_wins = 0
for position in filter(positions.get, positions):
    moves = position.legal_moves()
    least = min(map(loss, moves))
    replies = [position.play(move).hands[::-1] for move in moves if loss(move) == least]
    keeps = [all(hands) and not mover_wins[hands] for hands in replies]
    won += 1
    every_choice_wins += all(keeps)
    some_choice_wins += any(keeps)

print("| won positions | every move of least loss wins | at least one does |\n|---|---|---|")
print(f"| {won:,} | {every_choice_wins / won:.1%} | {some_choice_wins / won:.1%} |")
