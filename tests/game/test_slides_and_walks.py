"""The turn, with a test for each of the mistakes that other programs made."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazesolve
from mazesolve import IllegalMoveError, deal
from mazesolve.game.layout import FIXED_TILES, fixed_relics, homes
from mazesolve.game.rules import PRESETS, Rules
from mazesolve.game.squares import ARROWS, SPARE, SQUARES, Square, parse_squares
from mazesolve.game.tiles import Tile
from referee import DATA, built, midgame

at = Square.parse

LANES = {
    "b1": "b1 b2 b3 b4 b5 b6 b7",
    "d1": "d1 d2 d3 d4 d5 d6 d7",
    "f1": "f1 f2 f3 f4 f5 f6 f7",
    "a2": "a2 b2 c2 d2 e2 f2 g2",
    "a4": "a4 b4 c4 d4 e4 f4 g4",
    "a6": "a6 b6 c6 d6 e6 f6 g6",
}
ALL_LANES = [parse_squares(lane)[::step] for lane in LANES.values() for step in (1, -1)]


@pytest.mark.parametrize(
    ("preset", "counts"), [("maze-puzzle", (167, 44286)), ("labyrinth", (173, 46728))]
)
def test_the_published_move_counts(preset, counts):
    position = replace(mazesolve.load(DATA / "four-players.yaml"), rules=PRESETS[preset])
    moves = position.legal_moves()
    assert (len(moves), sum(len(position.play(move).legal_moves()) for move in moves)) == counts


@pytest.mark.parametrize("lane", ALL_LANES, ids=lambda lane: str(lane[0]))
def test_a_slide_moves_each_tile_of_its_lane_one_step(lane):
    before = deal(seed=3)
    tile = before.board.spare.turned()
    after = before.play(f"{lane[0]}:{tile}")
    assert [after.board[square] for square in (*lane, SPARE)] == [
        tile,
        *(before.board[square] for square in lane),
    ]
    assert all(after.board[s] == before.board[s] for s in SQUARES if s not in lane)
    following = dict(zip((SPARE, *lane), (*lane, SPARE), strict=True))
    assert dict(after.relics) == {name: following.get(p, p) for name, p in before.relics.items()}


@pytest.mark.parametrize("lane", ALL_LANES, ids=lambda lane: str(lane[0]))
def test_pushed_off_pawns_land_on_the_tile_that_came_in(lane):
    before = built(pawns=f"{lane[-1]} {lane[-1]} {lane[2]}", cards=[["map"], ["ring"], ["gold"]])
    after = before.play(f"{lane[0]}:NE")
    assert [player.at for player in after.players] == [lane[0], lane[0], lane[3]]


def test_only_the_reverse_of_the_last_slide_is_banned():
    position = deal(seed=1)
    assert {move.arrow for move in position.legal_moves()} == set(ARROWS)
    position = position.play(f"b1:{position.board.spare}")
    assert set(ARROWS) - {move.arrow for move in position.legal_moves()} == {at("b7")}
    with pytest.raises(IllegalMoveError, match="would undo the last push, at b1"):
        position.play(f"b7:{position.board.spare}")
    reversible = replace(position, rules=Rules(allow_reverse=True))
    assert {move.arrow for move in reversible.legal_moves()} == set(ARROWS)


def test_a_corridor_needs_both_tiles_open_in_each_direction():
    board = built("..7.... ....... ....... ...9... ..73... ....... .......").board
    assert board.route(at("c5"), at("d4")) == parse_squares("c5 d5 d4")
    assert board.route(at("d4"), at("c5")) == parse_squares("d4 d5 c5")
    assert board.reachable(at("b1")) == set(parse_squares("a1 b1"))
    assert at("c6") not in board.reachable(at("c5"))


def test_a_corridor_stops_at_the_edge():
    assert built().board.reachable(at("g2")) == set(parse_squares(LANES["a2"]))


def test_a1_and_the_first_player_and_the_first_relic_are_not_taken_for_none():
    position = built(pawns="a1 g7", cards=[["book"], ["map"]])
    position = position.play("a6:NE:c1").play("a6:EW")
    assert position.hands[0].collected == ("book",)
    position = position.play("a6:EW:a1")
    assert (position.is_over, position.finished_by, position.winner) == (True, 0, "red")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a6:NS:a1", "the spare is a corner"),
        ("a6:NE:a2", "no corridor leads from a1 to a2"),
        ("a6:NE:d1", "blue stands on d1"),
        ("a6:NE:b1+book", "book is on c1"),
        ("a6:NE:e1+gold", "not a card that red can take"),
    ],
)
def test_an_illegal_move_names_the_rule(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        built(pawns="a1 d1", cards=[["book", "gold"], ["map"]]).play(move)


def test_pawns_pass_each_other_and_share_only_corners_unless_the_rules_allow():
    position = built(pawns="a1 d1 g1", cards=[["map"], ["ring"], ["skull"]])

    def ends(position):
        return {move.end for move in position.legal_moves() if move.arrow == at("a6")}

    assert ends(position) == set(parse_squares("a1 b1 c1 e1 f1 g1"))
    assert at("d1") in ends(replace(position, rules=PRESETS["labyrinth"]))


def test_a_board_typed_from_another_side_turns_the_homes_and_relics():
    assert homes("yellow") == dict(
        zip(("yellow", "blue", "green", "red"), parse_squares("a1 g1 g7 a7"), strict=True)
    )
    assert (fixed_relics("yellow")["skull"], fixed_relics("blue")["book"]) == (at("c1"), at("e7"))
    assert FIXED_TILES[at("c5")] == Tile.parse("NEW")


@given(st.integers(0, 10**6), st.integers(1, 4), st.sampled_from(["12/16/6", "30/3/1"]))
def test_random_games_keep_every_tile_relic_and_card(seed, players, mix):
    start = deal(seed=seed, players=players, mix=mix)
    end = midgame(seed, turns=25, players=players, mix=mix)
    assert len(end.board.tiles) == 50
    assert Counter(t.shape for t in end.board.tiles) == Counter(t.shape for t in start.board.tiles)
    assert len(set(end.relics.values())) == 24
    assert all(
        end.board[place].shape is start.board[start.relics[name]].shape
        for name, place in end.relics.items()
    )
    assert [h.collected + h.cards for h in end.hands] == [h.cards for h in start.hands]
