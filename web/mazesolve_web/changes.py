"""From what the page sends to the call in `session` that carries it out."""

import json

from mazesolve.errors import MazeError
from mazesolve.files.loading import loads_record
from mazesolve.files.writing import dumps
from mazesolve.game.board import Board
from mazesolve.game.dealing import parse_cards
from mazesolve.game.entries import HintedMove, Move, TableNow
from mazesolve.game.notation import parse_entry
from mazesolve.game.position import Position
from mazesolve.game.relics import parse_card
from mazesolve.game.squares import PLACES, Square, parse_arrow, parse_board_square
from mazesolve.game.tiles import Tile
from mazesolve.session.game_file import dealt_game
from mazesolve.session.session import Awaiting, Event, Session
from mazesolve.session.solver import solvers_move
from mazesolve_web import bodies
from mazesolve_web.folder import Folder


def start_game(wish: bodies.NewGame, folder: Folder) -> str:
    match wish:
        case bodies.Deal():
            dealing = {key: getattr(wish, key) for key in ("players", "teams", "rules", "mix")}
            dealing |= {"seed": wish.seed, "cards": parse_cards(wish.cards)}
            return folder.add("game", lambda path: dealt_game(path, wish.bots, dealing))
        case bodies.Paste():
            return folder.add_text("position", wish.text)
        case bodies.Build():
            record = loads_record(json.dumps(wish.position), file="the board")
            return folder.add_text("table", dumps(record.position))
        case bodies.Attempt():
            return folder.attempt(wish.puzzle)


def carry_out(change: bodies.Enter | bodies.Table | bodies.Undo, session: Session) -> list[Event]:
    match change:
        case bodies.Undo():
            return session.undo()
        case bodies.Table():
            return session.enter(_table_now(change, session.game.position))
        case bodies.Enter(instead_of_last=True):
            return session.enter(change.entry, instead_of_last=True)
        case bodies.Enter():
            entry = parse_entry(change.entry, session.game.position)
            if isinstance(entry, Move):
                session.check_may_move()
                entry = HintedMove(*entry) if change.hinted else entry
            return session.enter(entry)


def bots_move(session: Session) -> Move:
    if session.awaiting is not Awaiting.BOT:
        raise MazeError("it is not the turn of a bot")
    return solvers_move(session.game)


def _table_now(table: bodies.Table, before: Position) -> TableNow:
    tiles = {Square.parse(place): Tile.parse(tile) for place, tile in table.tiles.items()}
    return TableNow(
        board=Board(tuple(tiles.get(place, before.board[place]) for place in PLACES)),
        pawns={
            p.name: parse_board_square(table.pawns.get(p.name, str(p.at))) for p in before.players
        },
        cards_left={p.name: before.hands[p.side].left for p in before.players} | table.cards_left,
        places={parse_card(c, before.relics): Square.parse(at) for c, at in table.places.items()},
        to_move=table.to_move or before.mover.name,
        last_slide=None if table.last_slide is None else parse_arrow(table.last_slide),
    )
