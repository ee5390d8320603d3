"""What an editor shows of the public names: their types and their docstrings."""

import doctest
import inspect
import typing

import numpy as np
import pytest
from numpy.typing import NDArray

import coinsolve
from coinsolve import change, fight
from tests.project.interface import public_things

CLASSES = {name: thing for name, thing in public_things() if inspect.isclass(thing)}
FUNCTIONS = {name: thing for name, thing in public_things() if inspect.isfunction(thing)}
METHODS = {
    f"{name}.{key}": getattr(cls, key)
    for name, cls in CLASSES.items()
    for key in vars(cls)
    if key[0] != "_" and inspect.isroutine(getattr(cls, key))
}
CALLS = FUNCTIONS | METHODS


@pytest.mark.parametrize("name", CALLS)
def test_type_hints_can_be_read(name):
    hints = typing.get_type_hints(CALLS[name])
    assert {*hints, "self"} == {*inspect.signature(CALLS[name]).parameters, "self", "return"}


def test_the_type_hints_of_classes_can_be_read():
    hints = {cls: typing.get_type_hints(cls) for cls in CLASSES.values()}
    assert hints[change.Batch]["lengths"] == NDArray[np.int16]
    assert hints[fight.Outcome]["winners"] == tuple[int, ...]


def test_the_aliases_in_signatures_are_public():
    assert typing.get_type_hints(change.solve)["board"] == change.BoardLike
    assert typing.get_type_hints(change.Board.play)["notation"] == change.Notation
    hints = typing.get_type_hints(fight.Position.start)
    assert (hints["coins"], hints["rule"]) == (coinsolve.Coins, fight.Rule)


def test_choices_are_literal_types():
    def choices(hint):
        if typing.get_origin(hint) is typing.Literal:
            return set(typing.get_args(hint))
        return set().union(*map(choices, typing.get_args(hint)))

    wanted = {"method": "ida", "rule": "perfect", "layout": "grids", "notation": "coin"}
    found = set()
    for function in [*CALLS.values(), fight.Position.__init__]:
        for name, hint in typing.get_type_hints(function).items():
            if name in wanted:
                assert wanted[name] in choices(hint), function
                found.add(name)
    assert found == set(wanted)


@pytest.mark.parametrize(
    "name", [name for name, thing in (CALLS | CLASSES).items() if ">>>" in (thing.__doc__ or "")]
)
def test_the_example_in_a_docstring(name):
    text = (CALLS | CLASSES)[name].__doc__
    example = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    assert doctest.DocTestRunner().run(example).failed == 0
