"""The parts of the search, each against the reference or against the search without it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinsolve import reference
from coinsolve.fight import Position
from tests.cases import position_of, positions, read_json_lines
from tests.fight.hooks import search, teams_of

CUTS = ["dominance", "static_cutoffs", "transpositions", "narrowing"]


@pytest.mark.parametrize("off", [*([cut] for cut in CUTS), CUTS], ids="+".join)
@settings(max_examples=40)
@given(positions(st.just(2), 4) | positions(st.integers(3, 4), 2), st.data())
def test_answers_stand_without_each_cut(off, position, data):
    team = data.draw(st.sampled_from([None, *teams_of(position)]))
    outcome = search(position, team, dict.fromkeys(off, False))
    expected = reference.fight.solve(position, team=team)
    assert (outcome.winners, outcome.plies) == (expected.winners, expected.plies)


@pytest.mark.parametrize("cut", CUTS)
def test_each_cut_saves_work(cut):
    position, team = Position.start(2, "3x1,2x5,1x10"), None
    if cut == "narrowing":
        position, team = Position.start(4, "2x1,2x5,1x10"), (0, 1)
    with_cut, without = search(position, team), search(position, team, {cut: False})
    assert with_cut == without
    assert with_cut.nodes < without.nodes


@pytest.mark.parametrize("cut", ["dominance", "static_cutoffs", "narrowing"])
def test_independent_teams_without_a_cut(cut):
    for case in read_json_lines("fight_teams.jsonl")[-60:]:
        team = tuple(case["team"])
        outcome = search(position_of(case), team, {cut: False})
        assert (outcome.winners == team) == case["team_wins"], case


def test_moves_past_the_first_batch_are_searched():
    """The fastest win, which is the tablebase's too, needs one of the last takes generated."""
    assert search(Position([[26], [23]], "9x1,6x2,4x3,3x4,2x5,2x7")).plies == 42
