"""A game as its viewer may know it. All that the page learns of cards goes through `Viewer`."""

from dataclasses import replace

from mazesolve.errors import MazeError
from mazesolve.game import turn, unseen
from mazesolve.game.entries import Entry, Move, TopCard
from mazesolve.game.hands import Hand
from mazesolve.game.position import Position
from mazesolve.game.puzzle import task_text
from mazesolve.game.rules import NO_CONDITIONS
from mazesolve.game.step import tell
from mazesolve.session.game import Game
from mazesolve.session.session import Awaiting, Session
from mazesolve.text.game import next_turn, result, standing
from mazesolve.text.moves import entry_in_words
from mazesolve_web import scenes
from mazesolve_web.folder import Stored
from mazesolve_web.scenes import Json

_LOG_LENGTH = 8


class Viewer:
    """Whoever is at the screen. Where rivals share it, each has to ask for their own card."""

    def __init__(self, session: Session, claimed_seat: int | None) -> None:
        position = session.game.position
        people = position.people()
        self.sees_all = not position.blind
        self.seat = next(iter(people), position.to_move)
        self.is_shared = len({position.players[seat].side for seat in people}) > 1
        has_secret = self.is_shared and position.blind and bool(position.hand_of(self.seat).cards)
        self.is_covered = has_secret and claimed_seat != self.seat

    def sight(self, position: Position) -> Position:
        if self.is_covered:
            hands = (Hand((), hand.left, hand.collected) for hand in position.hands)
            return replace(position, hands=tuple(hands))
        return position if self.sees_all else position.seen_by(self.seat)


def state(stored: Stored, session: Session, viewer: Viewer) -> Json:
    game, awaiting = session.game, session.awaiting
    view = viewer.sight(game.position)
    is_covered = viewer.is_covered and awaiting is not Awaiting.NOTHING
    may_move = awaiting is Awaiting.PERSON and not is_covered
    conditions = game.puzzle.conditions if game.puzzle else NO_CONDITIONS
    history = list(zip(game.positions, game.entries, strict=False))
    return {
        "name": stored.name,
        "version": stored.version,
        "title": title(session),
        "scene": scenes.scene(view),
        "players": [_player(session, view, seat) for seat in range(len(view.players))],
        "top_left": view.top_left,
        "to_move": view.to_move,
        "seat": viewer.seat,
        "may_undo": _may_undo(session),
        "awaiting": str(awaiting),
        "covered": viewer.seat if is_covered else None,
        "pushes": scenes.pushes(view, conditions) if may_move else None,
        "rotations": list(map(str, view.board.spare.rotations)),
        "slides": view.slides_made,
        "most_slides": view.rules.slide_limit - 1 if view.is_solitaire else None,
        "standing": _standing(game, view),
        "winner": None if view.winner is None else view.seat_of(view.winner),
        "puzzle": _puzzle(game),
        "followed": _is_followed(session),
        "card_wanted": _card_wanted(session),
        "claims": _claims(game, viewer),
        "entries": len(game.entries),
        "log": [in_words(before, entry, viewer) for before, entry in history[-_LOG_LENGTH:]],
        "warnings": list(session.file.warnings) if viewer.sees_all else [],
    }


def title(session: Session) -> str:
    """That of a dealt game has the seed, from which every card can be worked out."""
    is_secret = session.game.start.blind and not session.game.is_decided
    return "" if is_secret else session.game.start.title


def _may_undo(session: Session) -> bool:
    try:
        session.before_last_entry()
    except MazeError:
        return False
    return True


def _player(session: Session, view: Position, seat: int) -> Json:
    player, hand = view.players[seat], view.hand_of(seat)
    return {
        "bot": player.bot,
        "team": player.side if view.has_teams else None,
        "left": hand.left,
        "cards": [scenes.card(view, card) for card in view.playable_cards(seat)],
        "later": [scenes.card(view, c) for c in hand.cards[len(view.playable_cards(seat)) :]],
        "score": view.scores()[player.name] if view.is_over else None,
    }


def _standing(game: Game, view: Position) -> str:
    if game.verdict is not None:
        return standing(game.verdict)
    return result(view) if view.is_over else next_turn(view)


def _puzzle(game: Game) -> Json | None:
    if game.puzzle is None or game.verdict is None:
        return None
    task = task_text(game.puzzle, game.start)
    return {"task": task, "note": game.puzzle.note, "state": str(game.verdict.state)}


def _is_followed(session: Session) -> bool:
    """Whether it may be played on a real board, so that news and corrections can be entered."""
    is_dealt = session.game.start.blind and not any(h.hidden for h in session.game.start.hands)
    return session.game.puzzle is None and not is_dealt


def _card_wanted(session: Session) -> int | None:
    """The seat whose card the user can see on the table, and has yet to name."""
    position = session.game.position
    if session.game.is_decided or not _is_followed(session):
        return None
    if not position.people() and session.awaiting is not Awaiting.CARD:
        return None
    seat = position.seat_of(session.card_holder)
    hand = position.hand_of(seat)
    was_named = any(past.hand_of(seat).cards for past in session.game.positions[-2:])
    is_needed = session.awaiting is Awaiting.CARD
    return seat if is_needed or (was_named and hand.hidden and not hand.cards) else None


def _claims(game: Game, viewer: Viewer) -> list[Json]:
    """The hidden cards that the last move may have collected, each with the move that says so."""
    if not game.entries or not isinstance(move := game.entries[-1], Move):
        return []
    told = tell(game.positions[-2], move)
    hand = told.before.hand
    if told.collected is not None or not hand.hidden:
        return []
    if hand.cards and not told.before.rules.free_order:
        return []
    view = viewer.sight(told.after)
    places = turn.touched_squares(told.middle, move.end) & unseen.unseen_relics(view).keys()
    cards = (view.relics.name_on(place) or place for place in sorted(places))
    return [
        scenes.card(view, card) | {"seat": told.seat, "entry": str(move._replace(collects=card))}
        for card in cards
    ]


def in_words(before: Position, entry: Entry, viewer: Viewer) -> str:
    if isinstance(entry, TopCard) and not viewer.sees_all:
        return f"{entry.player} turns over a card."
    return entry_in_words(before, entry, glyphs=False)
