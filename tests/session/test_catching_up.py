"""Going on in the same record after missed turns."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from mazesolve import IllegalMoveError, MazeError, deal, dumps, load, loads, review
from mazesolve.files.loading import load_record
from mazesolve.game.catching_up import open_questions
from mazesolve.game.entries import Push, TableNow
from mazesolve.game.hands import Hand
from mazesolve.game.notation import parse_entry
from mazesolve.game.rules import parse_rules
from mazesolve.game.squares import Square
from mazesolve.session.game_file import dealt_game, saved_game
from mazesolve.session.session import Session
from referee import DATA, midgame, random_move
from saving import with_moves


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.yaml"


def session_of(position, path):
    path.write_text(dumps(position), encoding="utf-8")
    return Session(saved_game(str(path)), nodes=2000)


def test_pushes_alone_keep_the_tiles_the_relics_and_the_turn_right():
    truth = noted = deal(seed=5, players=3)
    chance = random.Random(1)
    for _ in range(7):
        move = random_move(truth, chance)
        truth, noted = truth.play(move), noted.play(f"push {move.arrow} {move.tile}")
    assert replace(noted, players=truth.players, hands=truth.hands) == truth


def test_a_push_collects_nothing_and_obeys_the_ban():
    start = deal(seed=1, players=2)
    start = start.with_hand(0, Hand(("crown",), 2)).with_pawn(0, start.relics["crown"])
    tile = start.board.spare
    assert start.play(f"b1:{tile}").hands[0].left == 2
    after = start.play(f"push b1 {tile}")
    assert after.hands[0].left == 3
    with pytest.raises(IllegalMoveError, match="would undo the last push"):
        after.play(f"push b7 {after.board.spare}")


@pytest.mark.parametrize("by_square", [False, True], ids=["named", "unnamed"])
@pytest.mark.parametrize("seed", range(6))
def test_the_table_as_it_is_now_gives_the_true_position(seed, by_square, path):
    before = truth = midgame(seed, players=2, cards=6)
    if by_square:
        hands = tuple(Hand(tuple(map(before.place_of, hand.cards))) for hand in before.hands)
        before = truth = replace(before, hands=hands)
    chance = random.Random(seed)
    for _ in range(5):
        truth = truth.play(random_move(truth, chance))
    table = TableNow(
        board=truth.board,
        pawns={player.name: player.at for player in truth.players},
        cards_left={player.name: truth.hands[player.side].left for player in truth.players},
        to_move=truth.mover.name,
        last_slide=truth.last_slide,
        slides_made=truth.slides_made,
    )
    real = {
        card: truth.place_of(now)
        for old, new in zip(before.hands, truth.hands, strict=True)
        for card, now in zip(old.cards[::-1], new.cards[::-1], strict=False)
    }
    session = session_of(before, path)
    places = {card: real[card] for card in open_questions(before, table).cards_to_find}
    session.enter(replace(table, places=places))

    found = load(path)
    assert replace(found, relics=truth.relics, hands=truth.hands) == truth
    for ours, theirs in zip(found.hands, truth.hands, strict=True):
        assert list(map(found.place_of, ours.cards)) == list(map(truth.place_of, theirs.cards))
    assert by_square or all(truth.relics[name] == place for name, place in found.relics.items())
    session.undo()
    assert load_record(path).entries == ()


def test_a_bare_push_needs_format_2(path):
    session = session_of(deal(seed=1, players=2), path)
    session.enter(session.view.legal_moves()[0])
    assert "format: 1\n" in path.read_text("utf-8")
    session.enter(f"push d1 {session.view.board.spare}")
    assert "format: 2\n" in path.read_text("utf-8")
    session.undo()
    assert "format: 1\n" in path.read_text("utf-8")


def test_json_changes_its_format_too():
    start = deal(seed=1)
    rows = dumps(start).split("board: |\n")[1].splitlines()[:7]
    text = json.dumps({"format": 1, "board": rows, "spare": "NE", "players": ["red"]})
    edited = with_moves(text, [parse_entry("push b1 NE", loads(text))])
    assert (json.loads(edited)["format"], json.loads(edited)["moves"]) == (2, ["push b1 NE"])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("board 123", "needs 34 keys"),
        ("push b2 NE", "not an arrow"),
        ("relic owl a1", "a corner is a home"),
        ("relic owl c3", "carries crown"),
        ("turn pink", "no player"),
        ("turn red c3", "not an arrow"),
    ],
)
def test_a_refused_entry_changes_nothing(entry, message, path):
    session = session_of(deal(seed=1, players=2), path)
    with pytest.raises(MazeError, match=message):
        session.enter(entry)
    assert load_record(path).entries == session.game.entries == ()


def test_a_game_that_is_dealt_in_the_file_takes_no_new_board(path):
    session = Session(dealt_game(str(path), [], {"seed": 1, "players": 2}))
    with pytest.raises(IllegalMoveError, match="dealt in the file"):
        session.check_may_catch_up()


def test_the_prompt_asks_and_the_review_goes_on_across_the_gap(mazesolve, path):
    shutil.copy(DATA / "at-the-table.yaml", path)
    truth = load(path).play("g6:ESW:b3").play("f7:NW:g3").play("b1:NE:b4")
    keys = ["".join(t.key for t in truth.board.tiles[7 * row :][:7]) for row in range(7)]
    answers = [*keys, "x", truth.board.spare.key, "b4", "", "g3", "3", "a6", "blue", "b1", ""]
    lines = ["g6 8 b3", "push f7 3", "catchup", "cancel", "catch up", *answers, "a2 5"]
    result = mazesolve("play", path, "--brief", stdin="\n".join(lines) + "\n")
    assert "nothing was changed" in result.stdout
    assert '"x" is not a tile' in result.stdout
    record = load_record(path)
    assert isinstance(record.entries[1], Push)
    now = record.after_moves(2).position
    assert (now.board, now.players, now.to_move) == (truth.board, truth.players, truth.to_move)
    assert (now.goal_of(0), now.last_slide) == (truth.goal_of(0), truth.last_slide)
    assert [move.moment for move in review(path, nodes=2000).moves] == [0, 2]


def fault(name):
    return load(DATA / "faults" / f"{name}.yaml")


def test_a_collected_relic_does_not_keep_its_old_square():
    assert fault("catchup-stale").play("card red b1").goal == (Square.parse("b1"),)
    named = fault("catchup-stale-named").play("card red moth b2")
    assert (named.hand.collected, "gnome" in named.relics) == (("gnome",), False)


def test_uncounted_turns_leave_the_score_unknown(mazesolve):
    path = DATA / "faults/page-catchup-score.yaml"
    shown = json.loads(mazesolve("show", path, "--json").stdout)
    assert (shown["slides_made"], shown["scores"], shown["winner"]) == (None, {"red": None}, None)
    assert "after at least 8 slides. Scores: red unknown." in " ".join(
        mazesolve("show", path).stdout.split()
    )
    counted = loads(path.read_text("utf-8").replace("turn red b1", "turn red b1 14"))
    assert (counted.scores(), counted.winner) == ({"red": 800}, "red")


@pytest.mark.parametrize(("known", "score"), [(26, None), (30, 1000)])
def test_the_bonus_is_known_to_be_lost_once_too_many_turns_are_known(known, score):
    start = deal(seed=1, players=2, cards=1)
    over = replace(start.with_hand(0, Hand()), to_move=1, finished_by=0, slides_unknown=True)
    assert replace(over, slides_made=known + 1).scores() == {"red": score, "blue": -100}


TOLD = "catchup; board -|1 4-777|9 361 11||4|| 78| 72|3733 |-7 4; pawn red a2; pawn blue g4"


def test_the_new_goal_after_a_missed_collection_is_the_goal():
    start = load(DATA / "at-the-table.yaml")
    now = start.play(f"{TOLD}; left red 9; left blue 11; missed 2; card red b6")
    assert now.hand == Hand((Square.parse("b6"),), 8)
    assert (now.slides_made, now.slides_unknown, now.last_slide_unknown) == (2, False, True)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("catchup", "give the board"),
        (TOLD.removesuffix("; pawn blue g4") + "; left red 9", "where blue stands"),
        (f"{TOLD}; left red 9", "how many cards blue has left"),
        (f"{TOLD}; left red 9; left blue 3", "whose turn it is"),
        (f"{TOLD}; left red 9; left blue 3; missed 1; turn red", "would be the turn of blue"),
        ("catchup; missed 0; relic b6 d2; relic b4 d2", "a tile carries one relic"),
        ("catchup; missed 0; relic owl d2; relic bat d2", "carries owl"),
        ("catchup; missed 0; relic b6 g7", "a corner is a home"),
        ("catchup; missed 0; finished red", "with cards left"),
        ("catchup; mist 3", "the parts are missed, turn"),
    ],
)
def test_a_catch_up_that_cannot_be_true_or_says_too_little_is_refused(entry, message):
    with pytest.raises(MazeError, match=message):
        load(DATA / "at-the-table.yaml").play(entry)


def test_the_past_is_a_sequence_of_any_length():
    position, chance, moves = deal(seed=1, players=2), random.Random(1), []
    for _ in range(131):
        moves.append(random_move(position, chance))
        position = position.play(moves[-1])
    past = position.past
    assert [seen.move for seen in past] == moves
    assert [seen.move for seen in (*past[60:130], past[-1])] == moves[60:]
    assert list(reversed(past)) == list(past)[::-1]


def test_the_cards_under_one_that_is_lost_are_hidden_with_it():
    start = load(DATA / "at-the-table.yaml").with_hand(0, Hand((Square.parse("b6"), "crown"), 8))
    now = start.play(f"{TOLD}; left red 10; left blue 11; missed 2")
    assert now.hand == Hand((), 10)


def test_counting_later_turns_does_not_make_up_for_uncounted_ones():
    told = f"{TOLD}; left red 10; left blue 11"
    now = load(DATA / "at-the-table.yaml").play(f"{told}; turn blue").play(f"{told}; missed 3")
    assert (now.slides_made, now.slides_unknown) == (4, True)
    assert "slides_made: at least 4\n" in dumps(now)
    assert loads(dumps(now)) == now


def test_a_change_of_rules_keeps_the_others_and_reads_back():
    start = load(DATA / "at-the-table.yaml").play("rules bonus=0, free_order")
    entry = parse_entry("rules share_tiles", start)
    assert entry.rules == parse_rules("labyrinth, bonus=0, free_order")
    assert parse_entry(str(entry), load(DATA / "at-the-table.yaml")) == entry
