"""The commands of FIGHT."""

import re
from argparse import Namespace
from typing import Any

from coinsolve import InputError, fight
from coinsolve._checks import show
from coinsolve._coins import describe_coins
from coinsolve.cli._commands import Parser, Topic, checkpoint_flag, flag, search, search_flags
from coinsolve.cli._output import Status, count_of, fields_of, print_json, print_table, say
from coinsolve.fight import Outcome, Position
from coinsolve.fight._position import USUAL_COINS


def add_topic(topics: Any) -> Topic:
    topic = Topic(topics, "fight", "be the last player with coins", "solve")
    on_position = (new_game_flags, _position_flags, search_flags)
    example = "--players 3 --team 0,2"
    summary = "find who wins, and how"
    parser = topic.add(
        "solve", solve, summary, example, *on_position, _question_flags, checkpoint_flag
    )
    flag(parser, "--line", "two opponents: show best play to the end")
    parser.set_defaults(keys_at_a_limit=("winners", "plies", "move"))
    example = "--hand 1,1,10 --hand 1,5 --table 1,1,5"
    summary = "rank every legal move"
    parser = topic.add("analyze", analyze, summary, example, *on_position, _question_flags)
    parser.set_defaults(keys_at_a_limit=("moves",))
    summary = "find the winner of every split into two teams"
    example = "--players 4 --coins 2x1,1x5"
    parser = topic.add("coalitions", coalitions, summary, example, *on_position, checkpoint_flag)
    parser.set_defaults(keys_at_a_limit=("wins", "smallest"))
    return topic


def new_game_flags(parser: Parser) -> None:
    flag(parser, "--players N", "2 to 6 (default: 2)", type=int)
    flag(parser, "--coins COINS", f"each player's coins (default: {USUAL_COINS})")
    flag(
        parser,
        "--rule RULE",
        "for change: standard (the default), perfect or unlimited",
        default="standard",
    )


def _position_flags(parser: Parser) -> None:
    flag(parser, "--hand COINS", "one seat's coins; give it for each seat", action="append")
    flag(parser, "--table COINS", "the coins on the table", default="")
    flag(parser, "--turn SEAT", "default: 0", type=int, default=0)


def _question_flags(parser: Parser) -> None:
    flag(parser, "--team SEATS", "seats that play together, as in 0,2")
    flag(parser, "--winner-only", "leave out the plies")


def solve(flags: Namespace) -> Status:
    position, team = _read_position(flags), _read_team(flags)
    line = None
    if flags.line:
        if flags.checkpoint is not None:
            raise InputError("--line cannot keep a checkpoint; leave out one of the two")
        _refuse_teammates(position, team)
        flags.keys_at_a_limit += ("line",)
        line = search(fight.best_line, flags, position=position)
    outcome = search(fight.solve, flags, position=position, team=team)
    if flags.json:
        print_json(outcome if line is None else {**fields_of(outcome), "line": line})
        return Status.DONE
    print_position(position)
    say(f"\nFIGHT: {describe(outcome)}.")
    if outcome.move:
        kind = "A winning move" if position.turn in outcome.winners else "The longest defence"
        say(f"{kind} for seat {position.turn}: {outcome.move}.")
    if line:
        print()
        _print_line(position, line)
    return Status.DONE


def analyze(flags: Namespace) -> Status:
    position = _read_position(flags)
    outcomes = search(fight.analyze, flags, position=position, team=_read_team(flags))
    if flags.json:
        print_json({"moves": outcomes})
        return Status.DONE
    print_position(position)
    print()
    if position.winner is not None:
        print(f"The game is over: seat {position.winner} has won.")
        return Status.DONE
    rows, ranks = [], dict[object, int]()
    for place, each in enumerate(outcomes, 1):
        value = (position.turn in each.winners, bool(each.winners), each.plies)
        rows.append((str(ranks.setdefault(value, place)), str(each.move), describe(each)))
    print_table((">rank", f"move of seat {position.turn}", "with best play after it"), rows)
    return Status.DONE


def coalitions(flags: Namespace) -> Status:
    position = _read_position(flags)
    result = search(fight.coalitions, flags, position=position)
    unknown = None in result.wins.values()
    if flags.json:
        wins = [{"team": team, "wins": wins} for team, wins in result.wins.items()]
        limit = {"limit": "time"} if unknown else {}
        print_json({**fields_of(result), "wins": wins, **limit})
    else:
        _print_splits(result, len(position.hands))
        teams = "; ".join(map(_list, result.smallest)) or "none"
        say(f"\nThe smallest winning teams{' proved so far' if unknown else ''}: {teams}")
    return Status.LIMIT if unknown else Status.DONE


def new_game(flags: Namespace) -> Position:
    players = 2 if flags.players is None else flags.players
    return Position.start(players, USUAL_COINS if flags.coins is None else flags.coins, flags.rule)


def parse_seats(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise InputError(f"cannot read {show(text)} as seats; count from 0, as in 0,2")
    return [int(word) for word in words]


def describe(outcome: Outcome) -> str:
    if not outcome.winners:
        return "no seat can force a win alone"
    if len(outcome.winners) == 1:
        winners = f"seat {outcome.winners[0]} wins"
    else:
        winners = f"seats {_list(outcome.winners)} win together"
    return f"{winners} in {count_of(outcome.plies, 'ply', 'plies')}" if outcome.plies else winners


def print_position(position: Position) -> None:
    for seat, hand in enumerate(position.hands):
        mark = "  (to move)" if seat == position.turn and position.winner is None else ""
        print(f"seat {seat}: {_pile(hand) or 'out'}{mark}")
    print(f" table: {_pile(position.table) or 'empty'}")


def _refuse_teammates(position: Position, team: list[int] | None) -> None:
    sides = [seat in (team or ()) for seat, hand in enumerate(position.hands) if hand]
    if team and len(sides) == 2 and sides[0] == sides[1]:
        raise InputError("--line is for two opponents, and the two seats with coins are teammates")


def _print_line(position: Position, line: tuple[fight.Move, ...]) -> None:
    rows = []
    for ply, move in enumerate(line, 1):
        seat, position = position.turn, position.play(move)
        rows.append((str(ply), str(seat), str(move), _pile(position.hands[seat]) or "out"))
    print_table((">ply", ">seat", "move", "hand after it"), rows)


def _print_splits(result: fight.Coalitions, seats: int) -> None:
    rows = []
    for team, wins in result.wins.items():
        rest = tuple(seat for seat in range(seats) if seat not in team)
        if (len(team), team) < (len(rest), rest):
            winners = "unknown" if wins is None else _list(team if wins else rest)
            rows.append((_list(team), _list(rest), winners))
    print_table(("seats", "against", "winners"), rows)


def _pile(coins: tuple[int, ...]) -> str:
    return describe_coins(coins).replace(",", ", ")


def _list(seats: tuple[int, ...]) -> str:
    return ",".join(map(str, seats))


def _read_team(flags: Namespace) -> list[int] | None:
    return None if flags.team is None else parse_seats(flags.team)


def _read_position(flags: Namespace) -> Position:
    if flags.hand and flags.coins is not None:
        raise InputError("give either --coins or a --hand for each seat, not both")
    if flags.hand and flags.players not in (None, len(flags.hand)):
        raise InputError(f"--players {flags.players} needs as many hands, not {len(flags.hand)}")
    return Position(flags.hand or new_game(flags).hands, flags.table, flags.turn, flags.rule)
