"""An order for a puzzle: the task that follows from it, and the deals to start from."""

from __future__ import annotations

from dataclasses import dataclass, replace

from mazesolve.errors import MazeError
from mazesolve.game.dealing import Generator, deal, hand_sizes
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.puzzle import Puzzle, Tactic, Task, check_fit
from mazesolve.game.rules import NO_CONDITIONS, Conditions, Rules
from mazesolve.game.squares import ARROWS
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.puzzles.changes import scattered
from mazesolve.words import counted

_BLOCKS = {Tactic.BLOCK: Task.BLOCK, Tactic.DUAL_PURPOSE: Task.COLLECT_AND_BLOCK}
_COLLECTING = (Tactic.PRE_ALIGN, Tactic.DUAL_PURPOSE)
_USUAL_PAR = {Task.FINISH: 3, Task.WIN: 2}


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    puzzle: Puzzle  # with no solution yet
    cards: int
    players: int
    teams: bool
    mix: Mix
    rules: Rules

    def deal(self, seed: int, index: int) -> Position:
        """A random board with the hands that the order asks for."""
        position = deal(
            seed=seed,
            index=index,
            players=self.players,
            teams=self.teams,
            cards=max(1, self.cards),
            mix=self.mix,
            rules=self.rules,
        )
        hands = [Hand(hand.cards[: self.cards]) for hand in position.hands]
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
    cards: int | None = None,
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
    players = players or (4 if teams else 1 + needs_rival)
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
        _, full_hand = hand_sizes(players, teams, None)
        cards = max(fewest_cards, min(par - homeward, full_hand))
    if cards < fewest_cards:
        raise MazeError("such a puzzle needs at least one card")

    implied = (tactic in _BLOCKS and Tactic.BLOCK, task is Task.WIN and Tactic.FORCED_WIN)
    tactics = tuple(each for each in Tactic if each in (tactic, *implied))
    puzzle = Puzzle(task=task, turns=par, conditions=conditions, tactics=tactics, unique=unique)
    order = Order(puzzle=puzzle, cards=cards, players=players, teams=teams, mix=mix, rules=rules)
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
    if Tactic.PRE_ALIGN in puzzle.tactics and puzzle.turns == 1:
        raise MazeError("the tactic pre-align needs a par of at least 2")
    if Tactic.WRAP in puzzle.tactics and puzzle.conditions.no_wrap:
        raise MazeError("a puzzle cannot both need a wrap and forbid it")
    if puzzle.conditions.without_arrows.issuperset(ARROWS):
        raise MazeError("every arrow is closed")
