import functools

from bench.studies.peers.fight_rules import make_successors

WON = 1000


def solve(job):
    successors = make_successors(job["values"], job["hand"])

    @functools.cache
    def score(own, other):
        if not any(other):
            return WON
        reply = min([score(other, hand) for hand in successors(own, other)])
        return 1 - reply if reply > 0 else -1 - reply

    best = score(tuple(job["hand"]), tuple(job["hand"]))
    return [int(best < 0), WON - abs(best)]
