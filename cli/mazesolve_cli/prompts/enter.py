"""`enter` from start to end: after the board, the rules, the players and the user's card."""

import os
import shlex
from collections.abc import Callable, Mapping
from functools import partial

from mazesolve import MazeError, dumps
from mazesolve.errors import NotationError, quoted, suggestion
from mazesolve.files import atomic
from mazesolve.game import layout
from mazesolve.game.board import Board
from mazesolve.game.hands import HAND_SIZES, Hand, Player
from mazesolve.game.news import UnplacedRelicError
from mazesolve.game.position import Position
from mazesolve.game.relics import RELICS, RelicMap, folded
from mazesolve.game.rules import DEFAULT_PRESET, parse_rules
from mazesolve.game.squares import CORNERS, Square, parse_arrow, parse_board_square
from mazesolve.photo.scanning import Scan, scan
from mazesolve.session.game_file import check_new
from mazesolve.typed import parse_integer
from mazesolve.words import listed
from mazesolve_cli import console
from mazesolve_cli.prompts import prompt
from mazesolve_cli.prompts.draft import Draft
from mazesolve_cli.prompts.interview import Interview
from mazesolve_cli.screen.board import draw_position

NONE = "none"
_HELP = {
    "rules": "maze-puzzle lets pawns share only a corner; labyrinth lets them share any tile. "
    "Switches may follow, as in labyrinth,free_order=true.",
    "corner": "The colour of the home on a1, if the homes run red, yellow, blue, green clockwise. "
    "If your box has another order, type all four, clockwise from a1.",
    "relic": "The picture on c1 says which way round the board lies, and so where the relics are.",
    "players": "One to four colours or names. Start with whoever moves next. "
    "Use commas if a name has a space.",
    "colour": "The colour of this player's home.",
    "teams": "Two against two: the first and third player share a deck, and so do the others.",
    "square": "Where the pawn stands now, from a1 (top left) to g7.",
    "cards": "The cards not yet collected, the top one included.",
    "slide": "The square where the last tile went in, such as b1. Pushing it back is banned.",
    "slides": "The turns of all the players together. Only the scores depend on it, "
    'and "unknown" leaves them unknown.',
    "seat": "The player whose card you can see.",
    "card": "A relic, such as dragon, or just the square where it is. "
    "Under free_order, list all your cards with commas.",
    "place": 'The square of the tile that carries it, or "spare".',
}


def enter(
    path: str, *, replace: bool, photo: str | None = None, corners: str | None = None
) -> None:
    check_new(path, replace=replace)
    seen = None if photo is None else scan(photo, corners=corners)
    interview = Interview(Draft.of(seen) if seen else Draft())
    try:
        position = interview.run(partial(_ask_for_game, interview, seen))
    except KeyboardInterrupt:
        prompt.tell("Nothing was written.")
        raise
    console.say("\n" + draw_position(position, low=prompt.is_low()))
    path = _write(path, dumps(position), replace)
    prompt.tell(f'Saved. "mazesolve play {shlex.quote(path)}" follows the game, with hints.')


def _write(path: str, text: str, replace: bool) -> str:
    """Write `text` to `path`, or else to a path that the user names, and say which."""
    while True:
        try:
            check_new(path, replace=replace, advice="something else has just made it")
            atomic.write_text(path, text, replace=replace)
        except MazeError as error:
            prompt.refuse(error)
            try:
                if (path := prompt.ask("Another file: ")).lower() in ("quit", "exit"):
                    prompt.leave()
                path, replace = os.path.expanduser(path), False  # noqa: PTH111 (Path's can raise)
            except (EOFError, KeyboardInterrupt):
                console.say(text)
                raise MazeError(f"{error}; the position is printed above instead") from None
        else:
            return path


def _ask_for_game(interview: Interview, seen: Scan | None, board: Board) -> Position:
    """What a picture has `seen` of the homes and the pawns only sets the defaults."""
    ask = interview.ask
    colours = seen.players if seen else layout.DEFAULT_COLOURS[2]
    rules = ask("Rules: maze-puzzle or labyrinth", DEFAULT_PRESET, parse_rules, _HELP["rules"])
    top_left, homes = _ask_for_corners(interview, seen)
    names = ask("Players in order, next to move first", " ".join(colours), _names, _HELP["players"])
    teams = len(names) == 4 and ask("Teams", "no", _one_of("yes", "no"), _HELP["teams"]) == "yes"
    sides, pawns = 2 if teams else len(names), seen.pawns if seen else {}
    players, hands = _ask_for_players(interview, names, sides, homes, pawns)
    last_slide = ask("Arrow of the last push", NONE, _arrow_or_none, _HELP["slide"])
    slides: int | None = 0
    if last_slide is not None:
        slides = ask("Slides so far, if you know", "0", _slides, _HELP["slides"])
    position = Position(
        board=board,
        relics=RelicMap(layout.fixed_relics(top_left)),
        players=players,
        hands=hands,
        rules=rules,
        last_slide=last_slide,
        slides_made=slides or 0,
        slides_unknown=slides is None,
        top_left=top_left,
    )
    return _ask_for_cards(interview, position)


def _ask_for_corners(interview: Interview, seen: Scan | None) -> tuple[str, dict[str, Square]]:
    """Which way round the board lies, as `top_left` says it, and the home of each colour."""
    guess = layout.COLOURS[0]
    if seen and seen.homes:
        homes = seen.likely_homes
        guess = seen.top_left or " ".join(sorted(homes, key=lambda c: CORNERS.index(homes[c])))
    colours = interview.ask("Colour of the corner at top left", guess, _corners, _HELP["corner"])
    if len(colours) == 1:
        return colours[0], layout.homes(colours[0])
    turnings = layout.turnings_by_relic()
    question = f"Relic on c1: {listed(list(turnings), 'or')}"
    relic = interview.ask(question, next(iter(turnings)), _one_of(*turnings), _HELP["relic"])
    return turnings[relic], dict(zip(colours, CORNERS, strict=True))


def _corners(text: str) -> list[str]:
    colours = list(map(_one_of(), text.replace(",", " ").split()))
    if len(colours) != 1 and sorted(colours) != sorted(layout.COLOURS):
        raise NotationError("give the colour on a1, or all four colours clockwise from a1")
    return colours


def _slides(text: str) -> int | None:
    return None if text.lower() == "unknown" else _count(9999)(text)


def _ask_for_players(
    interview: Interview,
    names: list[str],
    sides: int,
    homes: Mapping[str, Square],
    pawns: Mapping[str, Square],
) -> tuple[tuple[Player, ...], tuple[Hand, ...]]:
    ask = interview.ask
    free = [colour for colour in layout.COLOURS if colour not in names]
    players, hands = [], list[Hand]()
    for seat, name in enumerate(names):
        colour = name
        if colour not in layout.COLOURS:
            usual = layout.DEFAULT_COLOURS[len(names)][seat]
            default = usual if usual in free else free[0]
            colour = ask(f"Colour of {name}", default, _one_of(*free), _HELP["colour"])
            free.remove(colour)
        home = homes[colour]
        at = ask(
            f"Square of {name}", str(pawns.get(colour, home)), parse_board_square, _HELP["square"]
        )
        is_plain = name == colour or dict(homes) in map(layout.homes, layout.COLOURS)
        players.append(Player(name, home, at, seat % sides, colour=None if is_plain else colour))
        if seat < sides:
            most = len(RELICS) - sum(hand.left for hand in hands)
            holder = " and ".join(names[seat::sides])
            full = str(min(HAND_SIZES[sides], most))
            left = ask(f"Cards left to {holder}", full, _count(most), _HELP["cards"])
            hands.append(Hand(hidden=left))
    return tuple(players), tuple(hands)


def _ask_for_cards(interview: Interview, position: Position) -> Position:
    ask = interview.ask
    name = position.mover.name
    seat = 0
    if not position.is_solitaire:
        seat = ask("Which player are you", name, position.seat_of, _HELP["seat"])
        name = position.players[seat].name
    if not position.hand_of(seat).left:
        return position
    question = "Your cards, with commas" if position.rules.free_order else "Your card"
    position, unplaced = ask(question, "unknown", partial(_holding, position, seat), _HELP["card"])
    for relic in unplaced:
        placed = partial(_holding_placed, position, name, relic)
        position = ask(f"Square of the {relic}", "unknown", placed, _HELP["place"])
    return position


def _holding(position: Position, seat: int, text: str) -> tuple[Position, list[str]]:
    """The position with the cards in `text`, and those of them whose place must be asked."""
    cards = [] if _is_nothing(text) else [card.strip() for card in text.split(",") if card.strip()]
    most = position.hand_of(seat).left if position.rules.free_order else 1
    if len(cards) > most:
        raise NotationError(f"that is {len(cards)} cards, and you can see {most}")
    unplaced = []
    for card in cards:
        try:
            position = position.play(f"card {position.players[seat].name} {card}")
        except UnplacedRelicError:
            unplaced.append(card)
    return position, unplaced


def _holding_placed(position: Position, name: str, relic: str, text: str) -> Position:
    if _is_nothing(text):
        return position
    return position.play(f"card {name} {relic} {Square.parse(text)}")


def _is_nothing(text: str) -> bool:
    return text.lower() in (NONE, "unknown", "no", "-")


def _arrow_or_none(text: str) -> Square | None:
    return None if _is_nothing(text) else parse_arrow(text)


def _one_of(*choices: str) -> Callable[[str], str]:
    """A parser for the start of any of `choices`, which are the colours by default."""
    choices = choices or layout.COLOURS

    def parse(text: str) -> str:
        for choice in choices:
            if choice.startswith(text.lower()):
                return choice
        hint = suggestion(text, choices)
        raise NotationError(f"{quoted(text)} is not one of {', '.join(choices)}{hint}")

    return parse


def _count(most: int) -> Callable[[str], int]:
    return partial(parse_integer, "the answer", least=0, most=most)


def _names(text: str) -> list[str]:
    if text in map(str, layout.DEFAULT_COLOURS):
        return list(layout.DEFAULT_COLOURS[int(text)])
    words = [" ".join(word.split()) for word in text.split("," if "," in text else None)]
    names = [word.lower() if word.lower() in layout.COLOURS else word for word in words if word]
    if len(names) not in HAND_SIZES:
        raise NotationError(f"that is {len(names)} players, and a game has 1 to 4")
    if len(set(map(folded, names))) < len(names):
        raise NotationError("two players have the same name")
    for name in names:
        if not name.isprintable() or len(name) > 40 or not folded(name):
            raise NotationError(f"{quoted(name)} will not do as a name")
    return names
