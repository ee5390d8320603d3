"""A game of FIGHT between people and the engine."""

from __future__ import annotations

import contextlib
import dataclasses
import re
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from coinsolve import InputError, SearchLimitError, fight
from coinsolve._checks import whole_number
from coinsolve._coins import INITIALS
from coinsolve.cli._commands import Topic, flag, seed_flag
from coinsolve.cli._fight import describe, new_game, new_game_flags, parse_seats, print_position
from coinsolve.cli._output import Status, say
from coinsolve.cli._prompt import Quit, ask
from coinsolve.fight import Move, Outcome, Position

if TYPE_CHECKING:
    from random import Random

# By level, the share of its moves that the engine makes at random.
SLIPS = {"easy": 1 / 2, "fair": 1 / 8, "perfect": 0.0}
_SECONDS_A_QUESTION = 0.9
_HELP = (
    "Type the coin that you play, then any change that you take from the table:\n"
    "10 5 1 1 plays a 10 and takes a 5 and two 1s. So does D N P P, as P, N, D and Q stand for a "
    "penny, a nickel, a dime and a quarter. You can also type hint, undo or quit."
)
_CHANGE = {
    "standard": "worth less than the coin played",
    "perfect": "smaller coins worth up to the coin played",
    "unlimited": "any coins smaller than the one played",
}


def add_command(topic: Topic) -> None:
    summary = "play against the engine or other people"
    parser = topic.add("play", play, summary, "--players 3 --seed 1", new_game_flags, seed_flag)
    flag(
        parser,
        "--seat SEAT",
        "a seat that a person plays; repeat it for more people, or say none (default: 0)",
        action="append",
    )
    flag(parser, "--level", "of the engine (default: perfect)", choices=SLIPS, default="perfect")


def play(flags: Namespace) -> Status:
    import random

    start = new_game(flags)
    seats = len(start.hands)
    named = [text for text in flags.seat or ["0"] if text.lower() != "none"]
    people = {whole_number(seat, "--seat", 0, seats - 1) for seat in parse_seats(",".join(named))}
    rng = random.Random(flags.seed)
    first = int(rng.random() * seats)
    say(f"FIGHT: the last seat with coins wins. Change is {_CHANGE[start.rule]}.\n{_HELP}")
    say(", ".join(f"seat {s}: {'person' if s in people else 'engine'}" for s in range(seats)))
    print(f"Seat {first} goes first.")
    remarks: list[str] = []  # held back, as they tell who is winning
    try:
        winner = _play_game(
            dataclasses.replace(start, turn=first),
            people,
            lambda position: move_at_level(position, flags.level, rng),
            remarks,
        )
        ending = f"\nSeat {winner} wins."
    except Quit:
        ending = "You left the game."
    say("\n".join([ending, *remarks]))
    return Status.DONE


def _play_game(
    position: Position, people: set[int], engine: Callable[[Position], Move], remarks: list[str]
) -> int:
    earlier: list[Position] = []  # where a person had the move
    while position.winner is None:
        seat = position.turn
        if seat not in people:
            chosen = engine(position)
            say(f"Seat {seat}: {chosen}.")
            position = position.play(chosen)
        elif move := _ask_move(position, can_undo=bool(earlier)):
            if better := throws_away_a_win(position, move):
                remarks.append(
                    f"A move of seat {seat} ({move}) threw away a win. "
                    f"The winning move was: {better}."
                )
            earlier.append(position)
            position = position.play(move)
        else:
            position = earlier.pop()
            continue
        if not position.hands[seat]:
            print(f"Seat {seat} is out.")
    return position.winner


def _ask_move(position: Position, *, can_undo: bool) -> Move | None:
    """A legal move, or None to undo."""
    print()
    print_position(position)
    while True:
        line = ask(f"Seat {position.turn}, your move: ", _HELP, moves=["q"])
        if line == "hint":
            hint, basis = choose_move(position)
            say(f"Hint: {hint} ({basis}).")
        elif line in ("undo", "u"):
            if can_undo:
                return None
            print("There is no move to undo.")
        else:
            try:
                move = _parse_move(line)
                position.play(move)
            except InputError as error:
                say(f"Try again: {error}.")
            else:
                return move


def _parse_move(line: str) -> Move:
    words = re.sub(r"\b(play|take|nothing)\b|[:()]", " ", line).strip()
    words = re.sub(r"\b[pndq]+\b", _values_of_initials, words)
    match = re.fullmatch(r"([0-9]{1,9})(?:[\s,](.*))?", words)
    if not match:
        raise InputError("start with the coin that you play, as in 10 5 1 1 or D N P P")
    return Move(int(match[1]), match[2] or ())


def _values_of_initials(initials: re.Match[str]) -> str:
    return " ".join(str(INITIALS[letter]) for letter in initials[0].upper())


def move_at_level(position: Position, level: str, rng: Random) -> Move:
    if rng.random() < SLIPS[level]:
        with contextlib.suppress(InputError):  # there are too many moves to list
            return rng.choice(position.legal_moves())
    return choose_move(position)[0]


def choose_move(position: Position) -> tuple[Move, str]:
    """A move, and words for how sure it is."""
    outcome = _solve_duel(position)
    if outcome and outcome.move:
        return outcome.move, f"proved: {describe(outcome)}"
    advice = fight.advise(position, timeout=_SECONDS_A_QUESTION)
    if advice.proved:
        return advice.move, f"proved: seat {position.turn} wins"
    return advice.move, "a best guess, not proved"


def throws_away_a_win(position: Position, move: Move) -> Move | None:
    """A move that would have won, if two players are left and this one is proved to lose."""
    before = _solve_duel(position)
    if not before or position.turn not in before.winners:
        return None
    after = _solve_duel(position.play(move))
    return before.move if after and position.turn not in after.winners else None


def _solve_duel(position: Position) -> Outcome | None:
    if sum(map(bool, position.hands)) > 2:
        return None
    try:
        return fight.solve(position, timeout=_SECONDS_A_QUESTION)
    except SearchLimitError:
        return None
