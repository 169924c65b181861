"""Making a puzzle to order: deal a board, and change tiles for as long as that does no harm."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import count, cycle

from mazesolve.budget import Budget
from mazesolve.errors import MazeError
from mazesolve.game.dealing import Cards, Generator, deal, hand_sizes
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.puzzle import (
    MOST_COUNTED_TURNS,
    Puzzle,
    Tactic,
    Task,
    UndecidedError,
    check_fit,
)
from mazesolve.game.relics import RelicMap
from mazesolve.game.rules import NO_CONDITIONS, Conditions, Rules
from mazesolve.game.squares import ARROWS, LOOSE_PLACES, SQUARES, Square
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.puzzles.judges import Judge, judge_of
from mazesolve.words import counted

_BLOCKS = {Tactic.BLOCK: Task.BLOCK, Tactic.DUAL_PURPOSE: Task.COLLECT_AND_BLOCK}
_COLLECTING = (Tactic.PRE_ALIGN, Tactic.DUAL_PURPOSE)
_USUAL_PAR = {Task.FINISH: 3, Task.WIN: 2}


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    puzzle: Puzzle  # with no solution yet
    cards: int  # of the side that solves it
    rivals_cards: tuple[int, ...] = ()  # for each other side, if they were ordered
    players: int
    teams: bool
    mix: Mix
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


def order_of(
    *,
    par: int | None = None,
    cards: Cards = None,
    tactic: Tactic | None = None,
    unique: bool = False,
    players: int | None = None,
    teams: bool = False,
    conditions: Conditions = NO_CONDITIONS,
    mix: Mix = STANDARD_MIX,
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
    if tactic in _BLOCKS and par in (None, 1):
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

    implied = (tactic in _BLOCKS and Tactic.BLOCK, task is Task.WIN and Tactic.FORCED_WIN)
    tactics = tuple(each for each in Tactic if each in (tactic, *implied))
    puzzle = Puzzle(task=task, turns=par, conditions=conditions, tactics=tactics, unique=unique)
    order = Order(
        puzzle=puzzle,
        cards=cards,
        rivals_cards=rivals_cards,
        players=players,
        teams=teams,
        mix=mix,
        rules=rules,
    )
    _check_possible(order)
    return order


def _check_possible(order: Order) -> None:
    puzzle = order.puzzle
    check_fit(puzzle, order.deal(0, 0))
    fewest = order.cards + order.rules.return_home
    if not puzzle.task.is_block and puzzle.turns < fewest:
        raise MazeError(
            f"par {puzzle.turns} is too low: at one card a turn it takes {counted(fewest, 'turn')}"
        )
    most = int(not order.rules.return_home)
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


MAKING_NODES = 100_000_000
_NODES_A_BOARD = 3_000  # what Python's share of judging a board is charged
_PATIENCE = 300  # changes in a row that gain nothing, before a fresh deal
_MOST_WAYS = 200  # boards with more solutions than this are all as far from unique
_MOST_WAYS_AMONG_RIVALS = 3  # of the eleven or twelve arrows; with more it is no puzzle

# Turns short of the par; solutions without the tactic; solutions too many. Less is better.
Flaws = tuple[int, int, int]
_FLAWLESS = (0, 0, 0)


def make(
    order: Order, *, seed: int = 0, nodes: int | None = None, seconds: float | None = None
) -> tuple[Puzzle, Position]:
    """A puzzle, and the position where it starts. The same order and seed give the same one."""
    budget = Budget(nodes, seconds, default_nodes=MAKING_NODES)
    puzzle = order.puzzle
    judge = judge_of(puzzle, order.deal(seed, 0), budget)
    try:
        tries = (_refine(order, judge, seed, index) for index in count())
        start = next(filter(None, tries))
        solution = judge.solution(start, puzzle.turns) or ()
    except UndecidedError:
        raise MazeError(
            "found no such puzzle in the time allowed; try another seed, "
            "a par nearer to the number of cards, or more seconds"
        ) from None
    return replace(puzzle, solution=solution), start


def _refine(order: Order, judge: Judge, seed: int, index: int) -> Position | None:
    """One deal, changed until it fills the order; None if it has no solution, or gets stuck."""
    chance = Generator(~seed, index)  # apart from the stream of the deal
    position = order.deal(seed, index)
    flaws, stale = _flaws(order.puzzle, position, judge), 0
    while flaws != _FLAWLESS:
        if flaws is None or stale == _PATIENCE:
            return None
        stale += 1
        candidate = changed(position, chance)
        new = _flaws(order.puzzle, candidate, judge)
        if new is not None and new <= flaws:
            position, flaws, stale = candidate, new, stale * (new == flaws)
    return position


def _flaws(puzzle: Puzzle, position: Position, judge: Judge) -> Flaws | None:
    """How far `position` is from being `puzzle`; None if it cannot be solved in time."""
    if not judge.budget.next_slice(_NODES_A_BOARD):
        raise UndecidedError
    judge.budget.spent += _NODES_A_BOARD
    turns = judge.fewest_turns(position, puzzle.turns)
    if turns is None:
        return None
    if turns < puzzle.turns:  # once the last of these solutions goes, the par goes up
        ways = judge.ways(position, turns, _MOST_WAYS) if turns <= MOST_COUNTED_TURNS else []
        return puzzle.turns - turns, 0, len(ways)
    lack = sum(judge.lack(position, turns, tactic) for tactic in puzzle.tactics)
    if lack or (position.is_solitaire and not puzzle.unique):
        return 0, lack, 0
    allowed = 1 if puzzle.unique else _MOST_WAYS_AMONG_RIVALS
    return 0, 0, max(0, len(judge.ways(position, turns, _MOST_WAYS)) - allowed)


def scattered(position: Position, chance: Generator) -> Position:
    """`position` with each pawn on a random square of its own, as in the middle of a game."""
    for seat in range(len(position.players)):
        free = _free_squares(position)
        position = position.with_pawn(seat, free[chance.below(len(free))])
    return position


def changed(position: Position, chance: Generator) -> Position:
    """`position` with a loose tile turned, two of them swapped, or a pawn moved.

    The mix stays as it is, and each relic stays on its tile, so the box can set the result up.
    """
    place, other = (LOOSE_PLACES[chance.below(len(LOOSE_PLACES))] for _ in range(2))
    kind = chance.below(8)
    if kind < 4:
        tile = position.board[place].turned(1 + chance.below(3))
        return replace(position, board=position.board.with_tile(place, tile))
    if kind < 7:
        return _swapped(position, place, other)
    seat = chance.below(len(position.players))
    if position.has_teams and position.players[seat].at == position.players[seat].home:
        return _swapped(position, place, other)  # it waits there for its partner
    free = _free_squares(position)
    return position.with_pawn(seat, free[chance.below(len(free))])


def _free_squares(position: Position) -> list[Square]:
    taken = {square for player in position.players for square in (player.at, player.home)}
    return [square for square in SQUARES if square not in taken]


def _swapped(position: Position, one: Square, other: Square) -> Position:
    board, trade = position.board, {one: other, other: one}
    return replace(
        position,
        board=board.with_tile(one, board[other]).with_tile(other, board[one]),
        relics=RelicMap({name: trade.get(at, at) for name, at in position.relics.items()}),
    )
