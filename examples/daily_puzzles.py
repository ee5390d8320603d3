"""A year of daily puzzles as CSV: no two alike, each with one shortest solution, harder as the
week goes on. Usage: python daily_puzzles.py [YEAR]"""

import csv
import datetime
import sys
from collections.abc import Iterator

from coinsolve import change

GRADES = [("easy", 6), ("easy", 8), ("medium", 10), ("medium", 11), ("hard", 13), ("hard", 14)]
GRADES += [("fiendish", 16)]  # from Monday to Sunday, with the moves that each takes


def puzzles(length: int, seed: int) -> Iterator[change.Board]:
    boards = dict.fromkeys(map(change.Board, change.deal(500, length=length, seed=seed)))
    return (board for board in boards if change.count_solutions(board) == 1)


def main(year: int) -> None:
    supplies = [puzzles(length, seed=year) for _, length in GRADES]
    output = csv.writer(sys.stdout, lineterminator="\n")
    output.writerow(["date", "grade", "board", "solution"])
    day = datetime.date(year, 1, 1)
    while day.year == year:
        grade, _ = GRADES[day.weekday()]
        board = next(supplies[day.weekday()])
        output.writerow([day, grade, board, change.solve(board).moves])
        day += datetime.timedelta(days=1)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else datetime.date.today().year)
