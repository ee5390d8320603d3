"""The commands of Change Change."""

from typing import Any

from coinsolve.cli._commands import Topic
from coinsolve.cli.change import _batch, _board, _census, _deal, _play, _solve
from coinsolve.cli.change._flags import SAMPLE


def add_topic(topics: Any) -> None:
    topic = Topic(topics, "change", "slide coins until the board mirrors", f"solve {SAMPLE}")
    for module in (_solve, _board, _batch, _deal, _census, _play):
        module.add_commands(topic)
