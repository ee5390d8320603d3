"""The commands of FIGHT."""

from typing import Any

from coinsolve.cli._commands import Topic
from coinsolve.cli.fight import _play, _position


def add_topic(topics: Any) -> None:
    topic = Topic(topics, "fight", "be the last player with coins", "solve")
    _position.add_commands(topic)
    _play.add_commands(topic)
