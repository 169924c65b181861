"""Writing a position and reading it back changes nothing."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from mazesolve import MazeError, deal, dumps
from mazesolve.files.loading import load_record, loads_record, read_records
from mazesolve.files.writing import dumps_record
from mazesolve.game import layout, turn
from mazesolve.game.entries import CardsLeft, Move, PawnFix, TileFix, TopCard
from mazesolve.game.hands import Hand
from mazesolve.game.relics import RELICS, RelicMap, folded, standard_name
from mazesolve.game.rules import Rules, Scoring
from mazesolve.game.squares import CORNERS, PLACES, SQUARE_BY_NAME, SQUARES
from mazesolve.game.tiles import TILES

ODD_NAMES = ["No", "007", "Zoë", "null", "None", "~", "-", "blue", "a: b", "#1", "“x”", "'", "*a"]
texts = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("\"'\\:,#{[ -“”"))
names = st.sampled_from(ODD_NAMES) | texts.filter(lambda text: text.strip() and len(text) < 30)
points = st.integers(-2000, 2000)
rule_sets = st.builds(
    Rules,
    share_tiles=st.booleans(),
    free_order=st.booleans(),
    return_home=st.booleans(),
    allow_reverse=st.booleans(),
    walk_past=st.booleans(),
    slide_limit=st.integers(1, 99),
    scoring=st.just(Scoring()) | st.builds(Scoring, win=points, card_left=points),
)


@st.composite
def starts(draw):
    """A deal as someone might type it: from any side, with any names and any cards hidden."""
    count, teams = draw(
        st.sampled_from([(1, False), (2, False), (3, False), (4, False), (4, True)])
    )
    position = deal(
        seed=draw(st.integers(0, 999)),
        players=count,
        teams=teams,
        cards=draw(st.sampled_from([None, 1, 3])),
        mix=draw(st.sampled_from(["12/16/6", "0/34/0"])),
        rules=draw(rule_sets),
    )
    top_left = draw(st.sampled_from(layout.COLOURS))
    relics = dict(position.relics) | layout.fixed_relics(top_left)
    own_name = draw(
        names.filter(lambda n: folded(n) not in SQUARE_BY_NAME and not standard_name(n))
    )
    relics[own_name] = relics.pop("owl")

    def as_typed(hand):
        known = hand.cards[: draw(st.integers(0, hand.left))]
        cards = [own_name if card == "owl" else card for card in known]
        cards = [relics.pop(card) if card in ("bat", "rat") else card for card in cards]
        return Hand(tuple(cards), hand.left - len(cards))

    hands = tuple(map(as_typed, position.hands))
    new_names = draw(st.lists(names, min_size=count, max_size=count, unique_by=folded))
    seats = zip(position.players, new_names, draw(st.permutations(CORNERS)), strict=False)
    return replace(
        position,
        relics=RelicMap(relics),
        hands=hands,
        players=tuple(replace(player, name=name, home=home) for player, name, home in seats),
        top_left=top_left,
        title=draw(texts),
    )


def any_entry(draw, position):
    name = draw(st.sampled_from(position.players)).name
    arrow, tile = draw(st.sampled_from(turn.pushes(position)))
    end = draw(st.sampled_from(sorted(turn.end_squares(turn.slid(position, arrow, tile)))))
    places = st.sampled_from(PLACES)
    return draw(
        st.just(Move(arrow, tile, end))
        | st.just(Move(arrow, tile, end, end))
        | st.builds(TopCard, st.just(name), st.sampled_from(RELICS), places)
        | st.builds(CardsLeft, st.just(name), st.integers(0, 3))
        | st.builds(TileFix, places, st.sampled_from(TILES))
        | st.builds(PawnFix, st.just(name), st.sampled_from(SQUARES))
    )


@st.composite
def games(draw):
    start = position = draw(starts())
    entries = []
    for _ in range(draw(st.integers(0, 8))):
        entry = any_entry(draw, position)
        with suppress(MazeError):
            position = position.play(entry)
            entries.append(entry)
    return start, tuple(entries), position


@settings(max_examples=60)
@given(games(), st.booleans())
def test_a_game_is_read_as_it_was_written(game, ascii_only):
    start, entries, position = game
    assert loads_record(dumps(position)).position == position
    text = dumps_record(start, entries, ascii_only=ascii_only)
    record = loads_record(text)
    assert (record.start, record.entries, record.position) == game
    assert text.isascii() or not ascii_only


@given(starts())
def test_any_yaml_reader_sees_the_same_names(position):
    data = yaml.safe_load(dumps(position))
    assert [player["name"] for player in data["players"]] == [p.name for p in position.players]
    assert data.get("title", "") == position.title


@pytest.mark.parametrize("options", [{}, {"players": 2}, {"teams": True}])
def test_a_finished_game_stays_finished(options):
    position = deal(seed=4, **options).play("left red 0")
    position = position.play(Move(*turn.pushes(position)[0], position.mover.home))
    record = loads_record(dumps(position))
    assert record.position == position
    assert record.position.winner == "red"


def test_a_written_short_hand_gets_no_warning():
    assert loads_record(dumps(deal(players=2, cards=3))).warnings == ()


ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.yaml")), ids=lambda path: path.name)
def test_an_example_opens_without_a_warning(path):
    assert load_record(path).warnings == ()


def test_files_of_format_1_still_mean_the_same():
    """Never edit these samples: they stand for the files that users have saved."""
    game, teams, finished = read_records(ROOT / "tests/files/format-1.yaml")

    dealt = deal(seed=1, players=2)
    assert (game.start.board, game.start.relics) == (dealt.board, dealt.relics)
    assert game.start.rules == Rules(share_tiles=True, slide_limit=25, scoring=Scoring(bonus=0))
    assert (game.start.title, str(game.start.last_slide)) == ("Zoë: round 2", "d1")
    assert [(p.name, str(p.home), str(p.at)) for p in game.position.players] == [
        ("red", "a1", "a1"),
        ("007", "g1", "g5"),
    ]
    assert game.position.hands == (Hand(("owl", "keys"), 9, ("map",)), Hand(("crown",), 2))
    assert (game.position.slides_made, game.position.to_move) == (5, 1)
    assert str(game.position.board[SQUARE_BY_NAME["d4"]]) == "SW"

    assert [(str(p.home), p.side) for p in teams.position.players] == [
        ("a7", 0),
        ("a1", 1),
        ("g1", 0),
        ("g7", 1),
    ]
    assert teams.position.hands == (Hand(("grail", SQUARE_BY_NAME["b6"]), 10), Hand((), 12))
    assert (str(teams.position.relics["grail"]), teams.position.to_move) == ("spare", 2)
    assert str(teams.position.relics["book"]) == "a5"

    assert finished.position.scores() == {"red": 1600}
