import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coinsolve import InputError, SearchLimitError, fight, reference
from coinsolve._call import Call
from coinsolve.fight import Move, Outcome, Position
from tests.cases import position_of, positions, read_json_lines
from tests.fight.hooks import search, teams_of


@pytest.mark.parametrize("solver", [fight.solve, search])
@pytest.mark.parametrize(
    ("coins", "rule", "plies"),
    [
        ("4x1,3x5,2x10,1x25", "standard", 49),
        ("4x1,3x5,2x10,1x25", "perfect", 65),
        ("4x1,3x5,2x10,1x25", "unlimited", 75),
        ("4x1, 3x4, 2x7, and 1x13", "standard", 49),
        ("4x1,3x5,1x25", "standard", 47),
        ("8x1,6x5,4x10,2x25", "standard", 139),
    ],
)
def test_seat_1_wins_the_known_games(solver, coins, rule, plies):
    outcome = solver(Position.start(2, coins, rule))
    assert (outcome.winners, outcome.plies) == ((1,), plies)


def test_of_takes_worth_the_same_the_larger_coins_are_named():
    position = Position([[10], [1]], [2, 2, 2, 2, 4, 4])
    assert fight.solve(position).move == reference.fight.solve(position).move == Move(10, (4, 4))


def test_the_usual_openings():
    outcomes = fight.analyze(Position.start())
    assert [(o.move.coin, o.plies) for o in outcomes] == [(1, 49), (5, 47), (10, 39), (25, 23)]


@pytest.mark.usefixtures("each_instruction_set")
def test_independent_duels():
    for case in read_json_lines("fight_duels.jsonl"):
        outcome = fight.solve(position_of(case))
        assert (outcome.winners, outcome.plies) == ((case["winner"],), case["plies"]), case
        assert search(position_of(case)) == outcome


@pytest.mark.usefixtures("each_instruction_set")
def test_independent_teams():
    for case in read_json_lines("fight_teams.jsonl"):
        position, team = position_of(case), tuple(case["team"])
        outcome = fight.solve(position, team=team)
        assert (outcome.winners == team) == case["team_wins"], case
        for order in range(5):  # not even the move may depend on the order that ends the proof
            assert search(position, team, {"only_order": order}) == outcome, case


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_no_seat_wins_the_usual_game_alone(players):
    assert fight.solve(Position.start(players)) == Outcome((), None, None)


@pytest.mark.slow
def test_four_seats_beat_two_opposite_ones():
    assert fight.solve(Position.start(6), team=(0, 3)).winners == (1, 2, 4, 5)


@pytest.mark.slow
@given(positions(st.just(2), 6))
def test_duels_agree_with_the_reference(position):
    expected = reference.fight.solve(position)
    assert fight.solve(position) == search(position) == expected


@given(positions(st.integers(2, 4), 3) | positions(st.integers(5, 6), 2), st.booleans(), st.data())
def test_teams_agree_with_the_reference(position, winner_only, data):
    team = data.draw(st.sampled_from([None, *teams_of(position)]))
    outcome = fight.solve(position, team=team, winner_only=winner_only)
    expected = reference.fight.solve(position, team=team, winner_only=winner_only)
    assert (outcome.winners, outcome.plies) == (expected.winners, expected.plies)
    if outcome.plies is not None or expected.move is None:
        assert outcome.move == expected.move
    else:
        after = reference.fight.solve(position.play(outcome.move), team=team)
        assert after.winners == outcome.winners


@given(positions(st.integers(2, 4), 3), st.booleans(), st.data())
def test_analyze_agrees_with_the_reference(position, winner_only, data):
    team = data.draw(st.sampled_from([None, *teams_of(position)]))
    timed = reference.fight.solve(position, team=team, winner_only=winner_only).plies is not None
    expected = []
    for move in position.legal_moves():
        after = reference.fight.solve(position.play(move), team=team)
        expected.append(Outcome(after.winners, after.plies + 1 if timed else None, move))
    wins = [o for o in expected if position.turn in o.winners]
    open_games = [o for o in expected if not o.winners]
    losses = [o for o in expected if o not in wins + open_games]
    wins.sort(key=lambda o: o.plies or 0)
    losses.sort(key=lambda o: -(o.plies or 0))
    assert fight.analyze(position, team=team, winner_only=winner_only) == wins + open_games + losses


@pytest.mark.slow
@given(positions(st.integers(2, 4), 3), st.sampled_from([None, 100]))
def test_coalitions_agree_with_the_reference(position, timeout):
    result = fight.coalitions(position, timeout=timeout)
    teams = teams_of(position)
    assert result.wins == {t: reference.fight.solve(position, team=t).winners == t for t in teams}
    for team in teams:
        contained = [part for part in result.smallest if set(part) <= set(team)]
        assert bool(contained) == result.wins[team]
        assert (team in result.smallest) == (contained == [team])


@given(positions(st.just(2), 4), st.integers(0, 2))
def test_each_move_of_the_best_line_is_the_reference_s(pair, empty_seat):
    hands = [*pair.hands[:empty_seat], (), *pair.hands[empty_seat:]]
    position = Position(hands, pair.table, pair.turn, pair.rule)
    for move in fight.best_line(position):
        assert move == reference.fight.solve(position).move
        position = position.play(move)
    assert position.winner is not None


def test_the_best_line_is_the_same_by_search_and_by_tablebase():
    line = fight.best_line(Position.start())
    assert (len(line), line) == (49, fight.best_line(Position.start(), memory=128 << 10))


def test_coalitions_mark_what_the_timeout_leaves_open():
    result = fight.coalitions(Position.start(6), timeout=0.3)
    assert (len(result.wins), result.wins[0, 1, 2]) == (62, None)


def test_the_usual_game_tabulated():
    table = fight.tabulate(Position.start())
    assert (table.hands.shape, table.mover_wins.sum()) == ((48_847, 2, 4), 26_739)
    assert table.values.tolist() == [1, 5, 10, 25]
    assert (table.hands.sum(axis=1) + table.table == [8, 6, 4, 2]).all()


@given(positions(st.just(2), 4))
def test_tabulate_agrees_with_the_reference(position):
    root = (position.hands, position.table, position.turn)
    expected = {
        (hands[turn], hands[1 - turn]): (wins == (turn == 0), plies)
        for (hands, _, turn), (wins, plies) in reference.fight._minimax(
            root, (0,), position.rule
        ).items()
        if plies
    }
    table = fight.tabulate(position)
    keys = [tuple(tuple(np.repeat(table.values, hand)) for hand in pair) for pair in table.hands]
    assert len(keys) == len(expected)
    assert dict(zip(keys, zip(table.mover_wins, table.plies, strict=True), strict=True)) == expected


@pytest.mark.threaded
@pytest.mark.parametrize(
    ("position", "team"),
    [
        (Position.start(4, "3x1,2x5,1x10"), (1, 3)),
        (Position.start(6, "2x1,3x5,1x10,1x25"), (1, 2, 4, 5)),  # keys of two words
        (Position.start(2, "6x1,4x5,3x10,1x25"), None),
    ],
)
def test_threads_and_small_tables_give_the_same_answers(position, team):
    expected = search(position, team, threads=1)
    assert expected.nodes > 40_000
    assert search(position, team, threads=3) == expected
    assert search(position, team, threads=2, memory=1 << 20) == expected


@pytest.mark.threaded
def test_threads_build_the_same_tablebase():
    position, reports = Position.start(2, "20x1,6x5,4x10,2x25"), []
    outcome = fight.solve(position, threads=3, progress=reports.append)
    assert (reports[-1].stage, reports[-1].done) == ("positions", reports[-1].total)
    assert outcome == fight.solve(position, threads=1)


def test_a_deep_game_needs_no_deep_stack():
    assert fight.solve(Position.start(2, "1000x1")) == Outcome((1,), 1999, Move(1))
    # Each 2 can be traded for the one penny that is ever on the table.
    assert search(Position(["999x2", "1000x2"], [1])) == fight.solve(
        Position(["999x2", "1000x2"], [1])
    )


def test_a_turn_with_billions_of_moves():
    position = Position([[10_000], [1]], [value for value in range(1, 8) for _ in range(60)])
    assert fight.solve(position) == Outcome((0,), 2, Move(10_000, position.table))
    with pytest.raises(InputError, match="more moves than"):
        fight.analyze(position)


@pytest.mark.parametrize(
    "search",
    [
        lambda **limits: fight.solve(Position.start(2, "8x1,6x5,4x10,2x25"), **limits),
        lambda **limits: fight.coalitions(Position.start(3), **limits),
        lambda **limits: fight.advise(Position.start(4, "1,5,10"), timeout=60, **limits),
    ],
    ids=["a search and then a tablebase", "coalitions", "advise"],
)
def test_progress_counts_the_nodes_of_the_whole_call(search):
    reports = []
    result = search(threads=1, progress=reports.append)
    nodes = [report.nodes for report in reports]
    assert nodes == sorted(nodes)
    assert nodes[0] < nodes[-1] == result.nodes


def test_limits_are_reported():
    with pytest.raises(SearchLimitError, match="needs"):
        fight.solve(Position.start(), memory=1000)
    with pytest.raises(SearchLimitError, match="needs"):
        fight.tabulate(Position.start(2, "8x1,6x5,4x10,2x25"), memory=1 << 20)


def test_limits_hold_while_python_lists_the_moves(monkeypatch):
    with pytest.raises(SearchLimitError, match="the list of moves needs"):
        fight.analyze(Position([[1000], [1]], [1, 2] * 300), memory=16 << 20)
    # The clock runs out once the engine has begun.
    clock = iter([60, 0])
    monkeypatch.setattr(Call, "seconds_left", lambda _: next(clock))
    with pytest.raises(SearchLimitError, match="before the answer was listed"):
        fight.analyze(Position.start(), timeout=60)


@pytest.mark.threaded
@pytest.mark.parametrize("threads", [2, 8])
def test_more_threads_never_make_a_game_too_deep(threads):
    position, limits = Position(["600x4"] * 3, [1, 2, 3]), {"team": [1], "memory": 16 << 20}
    expected = fight.solve(position, threads=1, **limits)
    assert fight.solve(position, threads=threads, **limits) == expected


def test_only_teams_that_are_proved_smallest_are_listed():
    result = fight.coalitions(Position.start(6), timeout=0.3)
    assert None in result.wins.values()
    for team in result.smallest:
        parts = [part for part in result.wins if set(part) < set(team)]
        assert {result.wins[part] for part in parts} == {False}
