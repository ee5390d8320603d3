"""Both games in plain Python: slow, short enough to check by eye, and apart from the engine."""

from coinsolve.reference import change, fight

__all__ = ["change", "fight"]
