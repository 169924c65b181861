"""The moves that show a flaw on the board: a rival's reply, or the game played on for a while."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mazesolve.analysis.claims import Claim, Flaw, Lines
from mazesolve.analysis.tactics import first_try, one_move_a_push
from mazesolve.budget import Effort
from mazesolve.engines.choice import CardOdds, choose, rank
from mazesolve.engines.odds import MoveTable
from mazesolve.game import turn
from mazesolve.game.entries import Move
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.squares import REVERSE, Square, tile_after
from mazesolve.game.step import Step, tell, tell_line

_PROOF_NODES = 40_000
_PLAY_NODES = 1  # the engine's first look, which already knows the cards and the threats
_GUESSES = 3  # how many guesses at the rivals' hidden cards are played out
_FEWEST_REPLIES = 6  # a line is played out for this many moves, or for two rounds if that is more
_WIN_IN_CARDS = 3  # a win counts as much as this many cards


def supposing(position: Position, seat: int, place: Square) -> Position:
    """The position if the hidden card of `seat` shows the relic on `place`."""
    hand, card = position.hand_of(seat), position.relics.name_on(place) or place
    return position.with_hand(seat, Hand((card, *hand.cards), hand.hidden - 1, hand.collected))


def meeting_reply(position: Position, move: Move, seat: int) -> tuple[Step, ...]:
    """How `seat` meets its goal, were it to move on the board that `move` leaves."""
    table = MoveTable(replace(turn.play(position, move), to_move=seat))
    reply = first_try(table)
    return () if reply is None or table.met[reply] is None else (tell(table.position, reply),)


def closing_reply(position: Position, worse: Move, better: Move, seat: int) -> tuple[Step, ...]:
    """A push of the next player that leaves `seat` no way, if possible only after `worse`."""

    def closing(move: Move) -> list[Move]:
        table = MoveTable(turn.play(position, move))
        replies = one_move_a_push(table)
        ways = table.odds(replies, seat)
        return [reply for reply, way in zip(replies, ways, strict=True) if not way]

    anyway = {reply.arrow for reply in closing(better)}
    replies = sorted(closing(worse), key=lambda reply: reply.arrow in anyway)
    return tuple(tell(turn.play(position, worse), reply) for reply in replies[:1])


def winning_replies(position: Position, move: Move) -> tuple[Step, ...]:
    """The next player's forced win after `move`, if a short search finds it again."""
    after = position.play(move)
    ranking = rank(MoveTable(after), Effort(_PROOF_NODES))
    if ranking.interrupted:
        raise KeyboardInterrupt
    steps = tell_line(after, [ranking.best_first[0].move, *ranking.replies])
    return tuple(steps) if ranking.best_first[0].proof.win_ply else ()


def play_out(
    position: Position, worse: Move, better: Move, card_odds: CardOdds
) -> tuple[Claim, Lines] | None:
    """Let the engine play on after both moves, and find where the worse one falls behind.

    One line could differ by chance, so the worse move must also fall behind on average over
    several guesses at the hidden cards. The likeliest guess that shows it is the one returned.
    """
    is_open = not any(hand.hidden for hand in position.hands)
    trials = []
    for guess, chance in _guesses(position, card_odds):
        lines = _played(guess, worse, is_open), _played(guess, better, is_open)
        trials.append((chance * (_progress(lines[1]) - _progress(lines[0])), lines))
    if sum(lead for lead, _ in trials) <= 0:
        return None
    return next(filter(None, (_first_setback(*lines) for lead, lines in trials if lead > 0)), None)


def _guesses(position: Position, card_odds: CardOdds) -> Iterator[tuple[Position, float]]:
    """Each rival holds its likeliest card, then its next likeliest, and so on."""
    choices = min((len(odds) for _, odds in card_odds), default=1)
    for choice in range(min(choices, _GUESSES) or 1):
        guess, weight = position, 1.0
        taken: set[Square] = set()
        for seat, odds in card_odds:
            free = [(place, chance) for place, chance in odds[choice:] if place not in taken]
            if free and not guess.hand_of(seat).cards:  # partners share their card
                place, chance = free[0]
                guess, weight = supposing(guess, seat, place), weight * chance
                taken.add(place)
        yield guess, weight


def _played(position: Position, move: Move, is_open: bool) -> list[Step]:
    steps = [tell(position, move)]
    for _ in range(_replies_in(position)):
        position = position.play(steps[-1].move)
        if position.is_over:
            break
        view = position if is_open else position.seen_by(position.to_move)
        steps.append(tell(position, choose(view, nodes=_PLAY_NODES)))
    return steps


def _replies_in(position: Position) -> int:
    return max(_FEWEST_REPLIES, 2 * len(position.players))


def _worth(step: Step) -> int:
    return _WIN_IN_CARDS if step.after.is_over else step.collected is not None


def _progress(line: Sequence[Step]) -> float:
    """What the first mover's side gains in a line, less the average rival. Sooner counts more."""
    start = line[0].before
    return sum(
        _worth(step)
        * (_replies_in(start) + 1 - number)
        * (1 if step.before.mover.side == start.mover.side else -1 / (len(start.hands) - 1))
        for number, step in enumerate(line)
    )


def _first_setback(worse: Sequence[Step], better: Sequence[Step]) -> tuple[Claim, Lines] | None:
    """The first turn on which a rival gets ahead of the better line, or an ally falls behind it."""
    start = worse[0].before
    # For each side: how much more it has gained in the worse line than in the better one.
    ahead: Counter[int] = Counter()
    for number, steps in enumerate(zip(worse, better, strict=False)):
        side = steps[0].before.mover.side
        ahead[side] += _worth(steps[0]) - _worth(steps[1])
        is_ally = side == start.mover.side
        kind, line = (Flaw.DELAYS, better) if is_ally else (Flaw.HASTENS, worse)
        is_behind = ahead[side] < 0 if is_ally else ahead[side] > 0
        if number and is_behind and _worth(line[number]):
            turns = (number - 1) // len(start.players) + 1
            claim = Claim(kind, steps[0].seat, (_goal_met(line[: number + 1]),), turns)
            return claim, Lines(tuple(worse[1 : number + 1]), tuple(better[1 : number + 1]))
    return None


def _goal_met(line: Sequence[Step]) -> Square:
    """Where the goal that the last step meets was before the first."""
    place = line[-1].prize_place or line[-1].move.end
    for step in reversed(line):
        place = tile_after(place, REVERSE[step.move.arrow])
    return place
