from xml.etree import ElementTree

import pytest

from coinsolve import change
from coinsolve.change import Board
from coinsolve.fight import Position
from tests.cases import SAMPLE

SVG = "{http://www.w3.org/2000/svg}"


def coins_in(picture):
    groups = ElementTree.fromstring(picture).iter(f"{SVG}g")
    return [group for group in groups if group.find(f"{SVG}circle") is not None]


def placed(coins):
    return sorted((coin.get("transform"), coin.findtext(f"{SVG}text")) for coin in coins)


def test_a_board_shows_its_coins_in_order():
    coins = coins_in(Board.parse("1 7 / X 1000000")._repr_svg_())
    assert [coin.findtext(f"{SVG}text") for coin in coins] == ["1", "7", "1000000"]


def test_the_animation_leads_from_the_board_to_the_goal(cli, tmp_path):
    path = tmp_path / "solution.svg"
    assert cli("change", "solve", SAMPLE, "--svg", path).status == 0
    coins = coins_in(path.read_text())
    assert placed(coins) == placed(coins_in(Board.parse(SAMPLE)._repr_svg_()))
    for coin in coins:
        last = coin.find(f"{SVG}animateTransform").get("values").split(";")[-1]
        coin.set("transform", f"translate({last})")
    assert placed(coins) == placed(coins_in(change.solve(SAMPLE).final._repr_svg_()))


def test_a_position_shows_counts_and_whose_move_it_is():
    picture = Position(["12x1", [], [5]], [25], turn=1)._repr_svg_()
    texts = [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]
    assert {"\u00d712", "out", "table"} <= set(texts)
    assert texts[texts.index("to move") + 1] == "seat 2"


def test_to_svg_gives_what_a_notebook_shows():
    things = [
        Board.parse(SAMPLE),
        change.solve(SAMPLE),
        change.approximate(SAMPLE),
        Position.start(),
    ]
    for thing in things:
        assert coins_in(thing.to_svg())
        assert thing.to_svg() == thing._repr_svg_()


@pytest.mark.slow
def test_the_census_plot(cli, tmp_path):
    pytest.importorskip("matplotlib")
    assert cli("change", "census", "--plot", tmp_path / "census.svg").status == 0
    assert "Perfect play wins 99.93% of matches" in (tmp_path / "census.svg").read_text()
    match = ["--games", 1, "--budget", 18, "--plot", tmp_path / "one.svg"]
    assert cli("change", "census", *match).status == 0
    assert "Perfect play wins 99.98% of matches" in (tmp_path / "one.svg").read_text()


def test_plotting_without_the_extra_says_what_to_install(cli, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    ran = cli("change", "census", "--plot", "census.png")
    assert (ran.status, ".[plot]" in ran.err) == (2, True)
