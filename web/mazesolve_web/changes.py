"""From what the page sends to the call in `session` that carries it out."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from mazesolve.errors import FileError, MazeError
from mazesolve.files.loading import loads_record
from mazesolve.files.writing import dumps
from mazesolve.game.board import Board
from mazesolve.game.catching_up import open_questions
from mazesolve.game.dealing import parse_cards
from mazesolve.game.entries import HintedMove, Move, TableNow
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.relics import Card, parse_card
from mazesolve.game.squares import PLACES, Square, parse_arrow, parse_board_square
from mazesolve.game.tiles import Tile
from mazesolve.session.game_file import dealt_game
from mazesolve.session.history import History
from mazesolve.session.session import Awaiting, Event
from mazesolve.session.solver import solvers_move
from mazesolve.text.setting_up import board_doubts
from mazesolve_web import bodies, puzzle_lists, scenes
from mazesolve_web.folder import LAST_DEAL, Folder
from mazesolve_web.open_games import OpenGame
from mazesolve_web.scenes import Json

_DEALING = ("players", "teams", "rules", "mix", "layout", "seed")


def start_game(wish: bodies.NewGame, folder: Folder) -> str:
    match wish:
        case bodies.Deal():
            return _deal(wish, folder)
        case bodies.Paste():
            return puzzle_lists.to_play(folder, folder.add_text("position", wish.text))
        case bodies.Build():
            return folder.add_text("table", dumps(_built(wish.position)))
        case bodies.Attempt():
            return puzzle_lists.open_puzzle(folder, wish.puzzle)


def _deal(wish: bodies.Deal, folder: Folder) -> str:
    dealing = {key: getattr(wish, key) for key in _DEALING} | {"cards": parse_cards(wish.cards)}

    def write(path: str) -> None:
        dealt_game(path, wish.bots, dealing, levels=wish.levels, names=wish.names)

    name = folder.add("game", write)
    if wish.choices is not None:
        with suppress(MazeError, OSError):  # the game is dealt all the same
            folder.keep_note(LAST_DEAL, msgspec.json.encode(wish.choices))
    return name


def _built(keys: Json) -> Position:
    try:
        return loads_record(json.dumps(keys)).position
    except FileError as error:  # the user has seen no file, so its name and line are left out
        raise MazeError(error.message) from None


def carry_out(change: bodies.Change, game: OpenGame) -> list[Event]:
    """Carry out any change except a bot's move, which needs a search first."""
    if isinstance(change, bodies.Show):
        game.uncover(change.viewer)
    elif isinstance(change, bodies.Pause):
        game.pause(change.paused)
    else:
        with game.changing(change.viewer) as history:
            return _take_step(change, history)
    return []


def _take_step(change: bodies.Change, history: History) -> list[Event]:
    position = history.session.game.position
    match change:
        case bodies.Table():
            return history.enter(_table_now(change, position))
        case bodies.Enter(instead_of_last=True):
            return history.enter(change.entry, instead_of_last=True)
        case bodies.Enter():
            entry = parse_entry(change.entry, position)
            if isinstance(entry, Move):
                history.session.check_may_move()
                entry = HintedMove(*entry) if change.hinted else entry
            return history.enter(entry)
        case bodies.Undo(everything=True):
            history.start_over()
        case bodies.Undo():
            history.undo()
        case bodies.Redo():
            history.redo()
        case bodies.Decline():
            history.decline()
    return []


def bots_move(game: OpenGame) -> Move:
    if game.session.awaiting is not Awaiting.BOT:
        raise MazeError("it is not the turn of a bot")
    return solvers_move(game.session.game)


def check_draft(draft: bodies.Draft) -> Json:
    """What looks doubtful in a table that is being entered. What cannot be right raises."""
    board = _board(draft.tiles, {}) if draft.position is None else _built(draft.position).board
    return {"doubts": board_doubts(board)}


def check_table(table: bodies.Table, game: OpenGame) -> Json:
    """What is still worth asking about a catch-up. It raises if that would be refused as it is."""
    view = game.viewer(table.viewer).view
    now = _table_now(table, view)
    game.session.game.after(now)
    questions = open_questions(view, now)
    return {
        "which_collected": {
            name: [scenes.card(view, card) for card in cards]
            for name, cards in questions.which_collected.items()
        },
        "cards_to_find": [scenes.card(view, card) for card in questions.cards_to_find],
    }


def _table_now(table: bodies.Table, before: Position) -> TableNow:
    def cards(by_name: Mapping[str, Sequence[str]]) -> dict[str, tuple[Card, ...]]:
        return {
            name: tuple(parse_card(c, before.relics) for c in by_name[name]) for name in by_name
        }

    return TableNow(
        missed=table.missed,
        board=_board(table.tiles, dict(zip(PLACES, before.board.tiles, strict=True))),
        pawns={name: parse_board_square(square) for name, square in table.pawns.items()},
        cards_left=table.cards_left,
        collected=cards(table.collected),
        places={parse_card(c, before.relics): Square.parse(at) for c, at in table.places.items()},
        cards=cards(table.cards),
        to_move=table.to_move,
        last_slide=None if table.last_slide is None else parse_arrow(table.last_slide),
        slides_made=table.slides_made,
        finished_by=table.finished_by,
    )


def _board(texts: Mapping[str, str], others: Mapping[Square, Tile]) -> Board:
    tiles = {**others, **{Square.parse(place): Tile.parse(tile) for place, tile in texts.items()}}
    if missing := [place for place in PLACES if place not in tiles]:
        raise MazeError(f"there is no tile for {missing[0]}")
    return Board(tuple(tiles[place] for place in PLACES))
