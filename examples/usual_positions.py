"""Every unfinished position of the usual two-player game, for the other examples."""

from collections.abc import Iterator

import numpy as np

from coinsolve import fight


def usual_positions() -> Iterator[tuple[fight.Position, bool]]:
    """Each position with seat 0 to move, and whether that seat wins."""
    game = fight.tabulate(fight.Position.start())
    for hands, table, mover_wins in zip(game.hands, game.table, game.mover_wins, strict=True):
        mover, other, pot = (np.repeat(game.values, counts).tolist() for counts in (*hands, table))
        yield fight.Position([mover, other], pot), bool(mover_wins)
