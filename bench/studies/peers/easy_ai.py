"""easyAI's negamax, with its transposition table, undoing moves, and ordered moves."""

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from bench.studies.peers.fight_rules import make_successors


class Fight(TwoPlayerGame):
    def __init__(self, job):
        self.successors = make_successors(job["values"], job["hand"])
        self.hands = (tuple(job["hand"]),) * 2
        self.history = []
        self.current_player = 1

    def possible_moves(self):
        return self.successors(*self.hands)

    def make_move(self, hand):
        self.history.append(self.hands)
        self.hands = (self.hands[1], hand)

    def unmake_move(self, hand):
        self.hands = self.history.pop()

    def is_over(self):
        return not any(self.hands[1])

    def scoring(self):
        return 1

    def ttentry(self):
        # easyAI's scores depend on the depth, so plies are right only if the key holds it.
        return self.hands, len(self.history)


def solve(job):
    depth = 2 * sum(v * n for v, n in zip(job["values"], job["hand"], strict=True))
    search = Negamax(depth, tt=TranspositionTable())
    search(Fight(job))
    return [int(search.alpha < 0), depth - round(1000 * (abs(search.alpha) - 1))]
