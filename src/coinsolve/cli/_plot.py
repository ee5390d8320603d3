"""Draws a census, through the optional `plot` extra."""

import functools
import importlib.util
import os

from coinsolve import InputError
from coinsolve._saving import replacing
from coinsolve.change import Census
from coinsolve.cli._output import count_of

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_WON, _LOST = "#2b6ca3", "#c8553d"


def check_can_save(path: str) -> None:
    if not path.lower().endswith(_FORMATS):
        raise InputError(f"the plot's name must end in one of {', '.join(_FORMATS)}")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError(f"{path}: its folder does not exist")
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError('--plot needs matplotlib; install the plot extra: pip install ".[plot]"')


def save(census: Census, games: int, budget: int, path: str) -> None:
    import numpy as np
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

    figure = Figure(figsize=(10, 3.8), layout="constrained")
    shuffles, matches = figure.subplots(1, 2)
    shuffles.bar(list(census.histogram), list(census.histogram.values()), color=_WON)
    unsolvable = f" ({census.unsolvable:,} unsolvable)" if census.unsolvable else ""
    shuffles.set(xlabel="moves in the shortest solution", ylabel="shuffles")
    shuffles.set_title(f"All {census.shuffles:,} shuffles{unsolvable}")
    shuffles.yaxis.set_major_locator(MaxNLocator(integer=True))
    shuffles.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))

    lengths = range(max(census.histogram, default=0) + 1)
    one_game = [census.histogram.get(length, 0) / census.shuffles for length in lengths]
    by_total = functools.reduce(np.convolve, [np.array(one_game)] * games)
    (totals,) = by_total.nonzero()
    colours = [_WON if total <= budget else _LOST for total in totals]
    matches.bar(totals, by_total[totals], width=1, color=colours)
    matches.axvline(budget + 0.5, color=_LOST, linestyle="--", label=f"limit of {budget}")
    matches.set(xlabel=f"moves in {count_of(games, 'game')}", ylabel="chance")
    chance = float(census.win_probability(games, budget))
    matches.set_title(f"Perfect play wins {chance:.2%} of matches")
    matches.yaxis.set_major_formatter(PercentFormatter(1))
    matches.legend(frameon=False)

    for axes in (shuffles, matches):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as file:
        figure.savefig(file, format=path.rpartition(".")[2].lower(), dpi=120)
