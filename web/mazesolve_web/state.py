"""A game as one screen is sent it, with the one thing that the screen has to ask next."""

from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.game import scoring
from mazesolve.game.entries import Entry, Move, RelicFix, TableNow, TopCard
from mazesolve.game.position import Position
from mazesolve.game.puzzle import task_text
from mazesolve.game.step import tell
from mazesolve.puzzles.attempt import Status
from mazesolve.session.following import is_followed, users
from mazesolve.session.game import Game
from mazesolve.session.history import History
from mazesolve.session.session import Awaiting
from mazesolve.text.game import next_turn, result, standing
from mazesolve.text.moves import entry_in_words
from mazesolve.text.setting_up import RULES_IN_WORDS
from mazesolve_web import scenes
from mazesolve_web.folder import label_of
from mazesolve_web.open_games import OpenGame, Screen
from mazesolve_web.refusals import without_paths
from mazesolve_web.scenes import Json
from mazesolve_web.viewer import Viewer

_LOG_LENGTH = 8


def state(opened: OpenGame, screen: Screen) -> Json:
    history, session, viewer = opened.history, opened.session, opened.viewer(screen)
    game, view = session.game, viewer.view
    claims, goal_wanted = history.claims, history.goal_wanted
    asks = _next_question(opened, viewer, bool(claims), goal_wanted is not None)
    may_move = session.awaiting is Awaiting.PERSON and not viewer.is_covered
    logged = range(len(game.entries))[-_LOG_LENGTH:]
    warnings = session.file.warnings if viewer.sees_all else ()
    return {
        "name": opened.name,
        "label": label_of(opened.name),
        "version": opened.version,
        "title": title(game),
        "scene": scenes.scene(view),
        "players": [_player(view, seat) for seat in range(len(view.players))],
        "to_move": view.to_move,
        "seat": viewer.seat,
        "asks": asks,
        "awaiting": str(session.awaiting),
        "covered": viewer.seat if viewer.is_covered and not game.is_decided else None,
        "card_wanted": goal_wanted,
        "claims": [_claim(game, view, move) for move in claims],
        "pushes": scenes.pushes(view, game.conditions) if may_move else None,
        "rotations": list(map(str, view.board.spare.rotations)),
        "rules": {
            rule: {"words": RULES_IN_WORDS[rule], "on": is_on}
            for rule, is_on in scenes.switches(view.rules).items()
        },
        "may_undo": bool(game.entries or history.last_answer),
        "to_undo": _to_undo(history, viewer),
        "is_own": screen in opened.authors,
        "undone": len(history.undone),
        **_slides(game),
        "standing": _standing(game, view),
        "winner": None if view.winner is None else view.seat_of(view.winner),
        "has_won": _has_won(game),
        "puzzle": _puzzle(game, view),
        "followed": is_followed(game),
        "may_be_tutored": game.puzzle is None and knows_its_cards(view),
        "entries": len(game.entries),
        "log": [_in_words(game.positions[n], game.entries[n], viewer) for n in logged],
        "last_walk": _last_walk(game),
        "warnings": [without_paths(warning, session.file.path) for warning in warnings],
    }


def _next_question(opened: OpenGame, viewer: Viewer, has_claims: bool, lacks_goal: bool) -> str:
    awaiting = opened.session.awaiting
    if awaiting is Awaiting.NOTHING:
        return "nothing"
    if has_claims:
        return "claim"
    if lacks_goal:
        return "goal"
    if awaiting is Awaiting.BOT:
        return "paused" if opened.is_paused else "bot"
    return "cover" if viewer.is_covered else "move"


def title(game: Game) -> str:
    """A dealt game's title is hidden until the end, since its seed gives every card away."""
    return "" if game.start.blind and not game.is_decided else game.start.title


def _player(view: Position, seat: int) -> Json:
    player, hand = view.players[seat], view.hand_of(seat)
    return {
        "bot": player.bot,
        "team": player.side if view.has_teams else None,
        "left": hand.left,
        "cards": [scenes.card(view, card) for card in view.playable_cards(seat)],
        "later": [scenes.card(view, c) for c in hand.cards[len(view.playable_cards(seat)) :]],
        "score": view.scores()[player.name] if view.is_over else None,
    }


def _slides(game: Game) -> Json:
    position = game.position
    made, most = position.slides_made, position.rules.slide_limit - 1
    count = f"Slides: {made}{' or more' * position.slides_unknown}"
    has_limit = position.is_solitaire and game.puzzle is None
    lost = None
    if has_limit:
        count += f" of {most}" if made <= most else f", {made - most} too many"
        if not position.is_over and scoring.must_miss_limit(position):
            lost = f"This game is lost: a win takes {most} slides or fewer. You can play on."
    return {"slides": made, "count": count, "lost": lost}


def _standing(game: Game, view: Position) -> str:
    if game.verdict is not None:
        return standing(game.verdict)
    return result(view) if view.is_over else next_turn(view)


def _has_won(game: Game) -> bool:
    position = game.position
    if game.verdict is not None:
        return game.verdict.state is Status.SOLVED
    if position.winner is None:
        return False
    sides = {position.players[seat].side for seat in users(game)}
    return not sides or position.players[position.seat_of(position.winner)].side in sides


def _puzzle(game: Game, view: Position) -> Json | None:
    if game.puzzle is None or game.verdict is None:
        return None
    reply = game.verdict.reply
    return {
        "task": task_text(game.puzzle, game.start),
        "note": game.puzzle.note,
        "state": str(game.verdict.state),
        "reply": reply and scenes.step(view, reply),
    }


def _claim(game: Game, view: Position, move: Move) -> Json:
    assert move.collects is not None
    seat = game.positions[-2].to_move
    return scenes.card(view, move.collects) | {"seat": seat, "entry": str(move)}


def _last_walk(game: Game) -> Json | None:
    if not game.entries or not isinstance(move := game.entries[-1], Move):
        return None
    told = tell(game.positions[-2], move)
    return {"seat": told.seat, "route": list(map(str, told.route))}


def _to_undo(history: History, viewer: Viewer) -> str:
    game = history.session.game
    if history.last_answer or not game.entries:
        return "The answer “No” to the last question."
    earlier, kept = history.before_last_entry()
    words = _in_words(game.positions[kept], game.entries[kept], viewer)
    return f"Only the card of this move: {words}" if len(earlier.entries) > kept else words


def _in_words(before: Position, entry: Entry, viewer: Viewer) -> str:
    if not viewer.sees_all and isinstance(entry, TopCard):
        return f"{entry.player} turns over a card."
    if not viewer.sees_all and isinstance(entry, RelicFix | TableNow):
        return "The table is up to date."
    return entry_in_words(before, entry, glyphs=False)
