"""The command that solves every shuffle."""

import sys
from argparse import Namespace

from coinsolve import InputError, change
from coinsolve._checks import whole_number
from coinsolve.change import Census
from coinsolve.cli._commands import Topic, search_flags
from coinsolve.cli._output import (
    Status,
    count_of,
    fields_of,
    print_json,
    say,
    search_limits,
)
from coinsolve.cli.change._flags import MATCH_BUDGET, MATCH_GAMES, file_or_stream, setup_flags

_BAR_WIDTH = 40
_MOST_GAMES = 100  # as in win_probability, but refused before the search


def add_commands(topic: Topic) -> None:
    example = "--coins 4x1,2x5,2x10 --rows 3 --cols 3"
    parser = topic.add("census", census, "solve every shuffle", example, search_flags)
    setup_flags(parser)
    for name, default, meaning in [
        ("--games", MATCH_GAMES, "the games in a match"),
        ("--budget", MATCH_BUDGET, "the most moves that win a match"),
    ]:
        help_text = f"{meaning} (default: {default})"
        parser.add_argument(name, type=int, default=default, metavar="N", help=help_text)
    parser.add_argument("--output", metavar="FILE", help="write each shuffle's solution as CSV")
    parser.add_argument("--plot", metavar="FILE", help="draw the lengths and the match totals")


def census(flags: Namespace) -> Status:
    games = whole_number(flags.games, "--games", 1, _MOST_GAMES)
    budget = whole_number(flags.budget, "--budget", 0)
    if flags.plot:
        from coinsolve.cli.change import _plot

        _plot.check_can_save(flags.plot)
    with search_limits(flags) as limits:
        output = file_or_stream(flags.output, sys.stdout) if flags.output else None
        result = change.census(flags.coins, flags.rows, flags.cols, output=output, **limits)
    chance = float(result.win_probability(games, budget))
    if flags.json:
        print_json({**fields_of(result), "win_probability": chance})
    else:
        _describe(result, games, budget, chance)
    if flags.plot and result.mean is None:
        raise InputError(f"no shuffle can be solved, so there is nothing to draw in {flags.plot}")
    if flags.plot:
        _plot.save(result, games, budget, flags.plot)
    return Status.DONE


def _describe(result: Census, games: int, budget: int, chance: float) -> None:
    say(f"Change Change: {count_of(result.shuffles, 'shuffle')}, {result.unsolvable:,} unsolvable.")
    if result.mean is None:
        return
    tallest = max(result.histogram.values())
    # No rich table, as loading rich would take longer than the census.
    width = max(len("shuffles"), len(f"{tallest:,}"))
    print(f"\nmoves  {'shuffles':>{width}}  {'':{_BAR_WIDTH}}")
    for length, count in result.histogram.items():
        print(f"{length:5}  {count:{width},}  {_bar(count / tallest):{_BAR_WIDTH}}")
    say(f"\nThe shortest solution has {result.mean:.2f} moves on average.")
    say(f"The hardest shuffles take {max(result.histogram)}, such as {result.hardest[0]}")
    say(
        f"Perfect play wins a match ({count_of(games, 'game')} in {count_of(budget, 'move')}) "
        f"with probability {chance:.6g}."
    )


def _bar(share: float) -> str:
    block = "\N{FULL BLOCK}" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * round(share * _BAR_WIDTH) or "."
