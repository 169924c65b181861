"""What a puzzle is to be: the wishes of its maker, with the gaps filled in."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from mazesolve.errors import MazeError
from mazesolve.game.dealing import Cards, Generator, deal, hand_sizes
from mazesolve.game.hands import Hand
from mazesolve.game.layout import STANDARD_LAYOUT, Layout
from mazesolve.game.position import Position
from mazesolve.game.puzzle import MOST_TURNS, Difficulty, Puzzle, Tactic, Task, check_fit
from mazesolve.game.rules import NO_CONDITIONS, Conditions, Rules
from mazesolve.game.squares import ARROWS
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.puzzles.changes import scattered
from mazesolve.words import counted

_BLOCKS = {Tactic.BLOCK: Task.BLOCK, Tactic.DUAL_PURPOSE: Task.COLLECT_AND_BLOCK}
_COLLECTING = (Tactic.PRE_ALIGN, Tactic.DUAL_PURPOSE)
# Most levels find any single move, so only these grades come out of a puzzle of one turn.
_GRADES_OF_ONE_TURN = (Difficulty.LESSON, Difficulty.EASY)
_USUAL_PAR = {Task.FINISH: 3, Task.WIN: 2}
# Solitaire puzzles that often come out at each grade: the par, and how many turns meet no goal.
_SHAPES = {
    Difficulty.LESSON: ((1, 0), (2, 0), (2, 1)),
    Difficulty.EASY: ((2, 0), (3, 1)),
    Difficulty.MEDIUM: ((2, 0), (3, 0)),
    Difficulty.HARD: ((3, 0), (4, 0), (4, 1)),
    Difficulty.VERY_HARD: ((4, 1), (5, 0), (5, 1)),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    puzzle: Puzzle  # with no solution yet, and with a grade only if one is asked for
    cards: int  # of the side that solves it
    rivals_cards: tuple[int, ...] = ()  # for each other side, if they were ordered
    players: int
    teams: bool
    mix: Mix
    layout: Layout
    rules: Rules

    def deal(self, seed: int, index: int) -> Position:
        """A random board with the hands that the order asks for."""
        sizes = (self.cards, *self.rivals_cards)
        position = deal(
            seed=seed,
            index=index,
            players=self.players,
            teams=self.teams,
            cards=[max(1, size) for size in sizes],
            mix=self.mix,
            layout=self.layout,
            rules=self.rules,
        )
        hands = [Hand(hand.cards[:size]) for hand, size in zip(position.hands, cycle(sizes))]
        if self.puzzle.task is Task.WIN and Tactic.BLOCK in self.puzzle.tactics:
            # To force a win, a block is needed only against a rival who is about to win.
            hands[1] = Hand(hands[1].cards[: 0 if self.rules.return_home else 1])
        position = scattered(replace(position, hands=tuple(hands)), Generator(~seed, ~index))
        if self.teams and not hands[1].cards:  # a rival threatens only once its partner is home
            position = position.with_pawn(3, position.players[3].home)
        return position


def orders_of(*, par: int | None = None, cards: Cards = None, **wishes: Any) -> list[Order]:
    """The orders to try in turn. With a grade, they vary the par and cards, if those are open."""
    plain = order_of(par=par, cards=cards, **wishes)
    if plain.puzzle.grade is None:
        return [plain]
    if par is None and cards is None and plain.puzzle.grade is not Difficulty.LESSON:
        wishes["unique"] = True  # it is harder at the same length, and more of a puzzle
    if plain.puzzle.task is not Task.FINISH:
        return [order_of(par=par, cards=cards, **wishes)]
    orders = []
    for usual_par, quiet in _SHAPES[plain.puzzle.grade]:
        without_card = quiet + plain.rules.return_home
        own_par = par or (usual_par if cards is None else plain.cards + without_card)
        own_cards = own_par - without_card if cards is None else cards
        with suppress(MazeError):  # the other wishes rule this shape out
            orders.append(order_of(par=own_par, cards=own_cards, **wishes))
    return orders or [plain]


def order_of(
    *,
    par: int | None = None,
    cards: Cards = None,
    tactic: Tactic | None = None,
    unique: bool = False,
    grade: Difficulty | None = None,
    players: int | None = None,
    teams: bool = False,
    conditions: Conditions = NO_CONDITIONS,
    mix: Mix = STANDARD_MIX,
    layout: Layout = STANDARD_LAYOUT,
    rules: Rules | None = None,
) -> Order:
    """Fill in what is not given, and refuse what no puzzle can be."""
    rules = rules or Rules()
    needs_rival = tactic in (*_BLOCKS, Tactic.FORCED_WIN)
    rivals_cards: tuple[int, ...] = ()
    if isinstance(cards, tuple):
        rivals_cards = cards[1:]
        cards = cards[0]
    players = players or (4 if teams else 1 + (len(rivals_cards) or needs_rival))
    if needs_rival and players == 1:
        raise MazeError(f"the tactic {tactic} needs a rival")
    task = Task.FINISH if players == 1 else Task.WIN
    # A block of one turn is nearly always a lesson, so a harder one becomes a forced win.
    is_one_turn = par == 1 or (par is None and grade in (None, Difficulty.LESSON))
    if tactic in _BLOCKS and is_one_turn:
        task = _BLOCKS[tactic]

    homeward = 0 if task.is_block else rules.return_home * (1 + teams)  # turns without a card
    fewest_cards = int(tactic in _COLLECTING or not rules.return_home)
    if par is None:
        par = 1 if task.is_block else max(_USUAL_PAR[task], (cards or fewest_cards) + homeward)
    if cards is None:
        full_hand = hand_sizes(players, teams, None)[0]
        cards = max(fewest_cards, min(par - homeward, full_hand))
    if cards < fewest_cards:
        raise MazeError("such a puzzle needs at least one card")

    needed = {tactic}
    if tactic in _BLOCKS:
        needed.add(Tactic.BLOCK)
    if task is Task.WIN:
        needed.add(Tactic.FORCED_WIN)
    tactics = tuple(each for each in Tactic if each in needed)
    puzzle = Puzzle(
        task=task, turns=par, conditions=conditions, tactics=tactics, unique=unique, grade=grade
    )
    order = Order(
        puzzle=puzzle,
        cards=cards,
        rivals_cards=rivals_cards,
        players=players,
        teams=teams,
        mix=mix,
        layout=layout,
        rules=rules,
    )
    _check_possible(order)
    return order


def _check_possible(order: Order) -> None:
    puzzle = order.puzzle
    check_fit(puzzle, order.deal(0, 0))
    if not 1 <= puzzle.turns <= MOST_TURNS:
        raise MazeError(f"par must be from 1 to {MOST_TURNS}, not {puzzle.turns}")
    fewest = order.cards + order.rules.return_home
    if not puzzle.task.is_block and puzzle.turns < fewest:
        raise MazeError(
            f"par {puzzle.turns} is too low: at one card a turn it takes {counted(fewest, 'turn')}"
        )
    if puzzle.turns == 1 and puzzle.grade not in (None, *_GRADES_OF_ONE_TURN):
        raise MazeError(
            f"a puzzle of one turn is too simple to be {puzzle.grade}; give a par of 2 or more"
        )
    most = int(not order.rules.return_home)  # the cards of a rival who can win on its next turn
    must_threaten = puzzle.task is Task.WIN and Tactic.BLOCK in puzzle.tactics
    if must_threaten and order.rivals_cards and order.rivals_cards[0] > most:
        raise MazeError(
            f"a forced win needs a block only if the next side has {counted(most, 'card')}"
        )
    if Tactic.PRE_ALIGN in puzzle.tactics and puzzle.turns == 1:
        raise MazeError("the tactic pre-align needs a par of at least 2")
    if Tactic.WRAP in puzzle.tactics and puzzle.conditions.no_wrap:
        raise MazeError("a puzzle cannot both need a wrap and forbid it")
    if puzzle.conditions.without_arrows.issuperset(ARROWS):
        raise MazeError("every arrow is closed")
