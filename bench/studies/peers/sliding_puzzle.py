"""slidingpuzzle's A*, which is optimal. Its one goal has the gap at the bottom right."""

import slidingpuzzle


def solve(job):
    heuristic = getattr(slidingpuzzle, f"{job['setting']}_distance")
    boards = [slidingpuzzle.from_rows(*rows) for rows in job["boards"]]
    return [
        len(slidingpuzzle.search(board, "a*", heuristic=heuristic).solution) for board in boards
    ]
