"""A true game of which a record misses some turns, and the check that the record stays true.

A front end takes part by giving `follow` its own way to enter a line and to catch up.
"""

import os
import random
from dataclasses import dataclass, replace

from mazesolve import deal, dumps, loads
from mazesolve.files.loading import load_record
from mazesolve.game import layout, turn
from mazesolve.game.hands import Hand
from mazesolve.game.relics import RelicMap
from mazesolve.game.rules import parse_rules
from mazesolve.game.squares import PLACES, tile_after
from mazesolve.game.step import tell
from referee import random_move

MODES = [{"players": 1}, {"players": 2}, {"players": 3}, {"players": 4}, {"teams": True}]
RULES = [
    *("maze-puzzle", "labyrinth", "free_order", "return_home=false", "allow_reverse", "walk_past"),
    "labyrinth,free_order,return_home=false,walk_past",
]
GAMES = [(mode, rules) for mode in MODES for rules in RULES]
SEEDS = range(int(os.environ.get("MAZESOLVE_CATCH_UP_GAMES", "1")))  # for each of them


@dataclass
class Table:
    """What a person at the table can see, after some turns that the record has missed."""

    known: object  # the position of the record
    before: object  # the truth at that moment
    now: object
    tracks: dict  # for each place then, where its tile is now
    chance: random.Random

    @property
    def missed(self):
        return self.now.slides_made - self.before.slides_made

    def tells(self):
        """Whether the person cares to answer a question that may be left open."""
        return self.chance.random() < 0.7

    def place_now(self, card):
        """Where the relic of a card of the record is."""
        return self.now.relics[card] if isinstance(card, str) else self.tracks[card]

    def collected(self, name):
        """Those of the record's cards that `name` has collected meanwhile."""
        seat = self.now.seat_of(name)
        taken = {self.now.relics[card] for card in self.now.hand_of(seat).collected}
        return [card for card in self.known.hand_of(seat).cards if self.place_now(card) in taken]


def assert_true(known, truth):
    """All that `known` claims holds in `truth`, which has every card by name."""
    assert (known.board, known.players, known.to_move) == (
        truth.board,
        truth.players,
        truth.to_move,
    )
    assert known.finished_by == truth.finished_by
    assert known.relics.items() <= truth.relics.items()
    assert known.last_slide == (None if known.last_slide_unknown else truth.last_slide)
    assert known.slides_made <= truth.slides_made
    assert known.slides_unknown or known.slides_made == truth.slides_made
    assert known.winner in (None, truth.winner)
    for name, score in known.scores().items():
        assert score == truth.scores()[name] or (score is None and known.slides_unknown)
    for ours, real in zip(known.hands, truth.hands, strict=True):
        held = [truth.relics.name_on(known.place_of(card)) for card in ours.cards]
        taken = [c if isinstance(c, str) else truth.relics.name_on(c) for c in ours.collected]
        assert ours.left == real.left
        assert set(held) <= set(real.cards)
        assert known.rules.free_order or held == list(real.cards[: len(held)])
        assert set(taken) <= set(real.collected)
        assert len(set(taken)) == len(taken)


def follow(path, seed, mode, rules, enter, catch_up, undo, rounds=3):
    """Play a game in which the record at `path` misses turns again and again."""
    chance = random.Random(f"{seed} {mode} {rules}")
    truth = deal(seed=seed, cards=4, rules=parse_rules(rules), **mode)
    path.write_text(dumps(_at_first(truth, chance)), encoding="utf-8")

    def record():
        known = load_record(path).position
        assert_true(known, truth)
        assert loads(dumps(known)) == known
        return known

    for _ in range(rounds):
        for line in _own_cards(record(), truth, chance):
            enter(line)
        known, before = record(), truth
        tracks = {place: place for place in PLACES}
        for _ in range(chance.randint(1, 5)):
            if not truth.is_over:
                move = _eager_move(truth, chance)
                tracks = {old: tile_after(at, move.arrow) for old, at in tracks.items()}
                truth = truth.play(move)
        table = Table(known, before, truth, tracks, chance)
        catch_up(table)
        record()
        if chance.random() < 0.3:
            undo()
            assert load_record(path).position == known
            catch_up(table)
        for _ in range(chance.randint(0, 3)):
            if not truth.is_over:
                move = _eager_move(truth, chance)
                enter(_as_typed(record(), truth, move))
                truth = truth.play(move)
        if record().is_over:
            return


def _at_first(truth, chance):
    """The first player's cards by name or by square: one of them, or all."""
    hand = truth.hands[0]
    cards = hand.cards if truth.rules.free_order or chance.random() < 0.5 else hand.cards[:1]
    named = {card: truth.relics[card] for card in cards if chance.random() < 0.5}
    listed = tuple(card if card in named else truth.relics[card] for card in cards)
    hands = (Hand(listed, hand.left - len(cards)), *(Hand((), h.left) for h in truth.hands[1:]))
    return replace(truth, hands=hands, relics=RelicMap(layout.fixed_relics() | named))


def _own_cards(known, truth, chance):
    """The lines that tell the first player's goal, if the record lacks it."""
    if known.hands[0].cards:
        return []
    name, cards = truth.players[0].name, truth.playable_cards(0)[::-1]
    ways = [(f"{card} {truth.relics[card]}", truth.relics[card]) for card in cards]
    return [f"card {name} {chance.choice(both)}" for both in ways]


def _eager_move(position, chance):
    """A random move, and one that meets the goal if a few tries find it."""
    for _ in range(4):
        move = random_move(position, chance)
        middle = turn.slid(position, move.arrow, move.tile)
        for end in turn.end_squares(middle).intersection(middle.goal_of(middle.to_move)):
            return turn.naming_card(middle, move._replace(end=end))
    return move


def _as_typed(known, truth, move):
    """The move, which names its card. Among several that have no name, it takes the square."""
    card = tell(truth, move).collected
    if card is not None and truth.relics[card] in known.hand.cards and known.rules.free_order:
        card = tile_after(truth.relics[card], move.arrow)
    return str(move._replace(collects=card))
