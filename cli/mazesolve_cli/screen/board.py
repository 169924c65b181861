"""A position, or a move on it, drawn for the terminal."""

from collections.abc import Collection, Iterable
from textwrap import wrap

from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import ARROWS, SPARE, SQUARES, Square, tile_after
from mazesolve.game.step import Step, colour_of, initials, tell
from mazesolve.text.game import state_of_play, whereabouts
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table
from mazesolve_cli.screen.maze import (
    FAINT,
    PANEL_WIDTH,
    ROUTE,
    STRONG,
    Mark,
    MazeText,
    draw_tile,
    for_terminal,
    pointer,
    styled,
)

GOAL = Mark("*", {"fg": "cyan", "bold": True})


def draw_titled(position: Position, task: str | None = None) -> str:
    """The position, under its title and over the `task` of its puzzle."""
    title = f"{styled(Mark(paragraph(position.title), STRONG))}\n\n" if position.title else ""
    return title + draw_position(position) + (f"\n{paragraph(task, 'Task: ')}" if task else "")


def draw_position(position: Position, *, low: bool = False) -> str:
    """The board with its key, and under it the players and their cards."""
    players = [
        (clipped(player.name, LONGEST_NAME), whereabouts(position, seat))
        for seat, player in enumerate(position.players)
    ]
    lines = [draw_board(position, low=low), "", *table(players), paragraph(state_of_play(position))]
    return "\n".join(lines)


def draw_board(position: Position, *, low: bool = False) -> str:
    """The board with the arrows, pawns, homes, relics and the mover's goal, and its key."""
    maze = MazeText(position.board.tiles)
    maze.arrows(position.banned_arrow)
    goal = () if position.is_over else position.goal_of(position.to_move)
    _mark_pieces(maze, position, goal, position.relics.values())
    key = [*pawn_key(position), key_line(_home_mark(position, position.to_move), "a home")]
    if goal:
        key.append(key_line(GOAL, "the next goal"))
    if position.banned_arrow is not None:
        key.append(key_line(Mark("x"), f"{position.banned_arrow} is banned"))
    return maze.text([*_spare_panel("Spare", position, goal), "", *key], low=low)


def draw_move(
    position: Position, move: Move, *, goal: Collection[Square] | None = None, low: bool = False
) -> str:
    """The board after the push of `move`, with its arrow, the turned spare and the route.

    `goal` holds the places to star, as they are before the push; by default the mover's next goal.
    """
    step = tell(position, move)
    goal = goal_after_push(step, goal)
    maze = MazeText(step.middle.board.tiles)
    is_upright = move.arrow in ARROWS[:6]
    maze.arrow(move.arrow, Mark(pointer(move.arrow) * (3 if is_upright else 1), ROUTE))
    maze.route(step.route)
    walked = step.middle.with_pawn(position.to_move, move.end)
    _mark_pieces(maze, walked, goal, goal)
    if not pawn_letters(walked, step.route[0]):
        maze.mark(step.route[0], Mark("o", ROUTE))
    return maze.text(_move_panel(step, goal), low=low)


def goal_after_push(step: Step, goal: Collection[Square] | None = None) -> list[Square]:
    """Where the push takes the tiles of `goal`, which is by default the mover's next goal."""
    places = step.before.goal if goal is None else goal
    return [tile_after(place, step.move.arrow) for place in places]


def pawn_letters(position: Position, square: Square) -> list[Mark]:
    seats = [seat for seat, player in enumerate(position.players) if player.at == square]
    return [_pawn_letter(position, seat) for seat in seats]


def pawn_key(position: Position, *, bracketed: bool = True) -> list[str]:
    letters = [_pawn_letter(position, seat) for seat in range(len(position.players))]
    return [
        key_line(_bracketed(letter) if bracketed else letter, player.name)
        for letter, player in zip(letters, position.players, strict=True)
    ]


def _mark_pieces(
    maze: MazeText, position: Position, goal: Collection[Square], relics: Iterable[Square]
) -> None:
    """Mark each square with one thing: its pawns, or else its home, or else its relic."""
    marks = {place: _relic_marks(position, place, place in goal) for place in relics}
    for seat, player in enumerate(position.players):
        marks[player.home] = [_home_mark(position, seat)]
    for player in position.players:
        letters = pawn_letters(position, player.at)
        marks[player.at] = [_bracketed(letters[0])] if len(letters) == 1 else letters
    for square in SQUARES:
        found = marks.get(square, [])
        maze.mark(square, *(_starred(found) if square in goal else found))


def _starred(marks: list[Mark]) -> list[Mark]:
    has_room = 0 < len(marks) < 4
    return [GOAL, *marks, GOAL] if has_room else [*marks, GOAL]


def _relic_marks(position: Position, place: Square, is_goal: bool) -> list[Mark]:
    name = position.relics.name_on(place)
    if name is None:
        return []
    # Only plain letters are sure to be one column wide, and not to look like a wall.
    letters = "".join(char for char in name.lower() if char.isascii() and char.isalnum())
    return [Mark(letters[:3] or "?", GOAL.style if is_goal else FAINT)]


def _pawn_letter(position: Position, seat: int) -> Mark:
    colour = colour_of(position, seat)
    ink = "black" if colour in ("yellow", "green") else "bright_white"
    return Mark(initials(position)[seat], {"bg": colour, "fg": ink})


def _bracketed(letter: Mark) -> Mark:
    return Mark(f"({letter.text})", letter.style)


def _home_mark(position: Position, seat: int) -> Mark:
    return Mark(f"[{initials(position)[seat].lower()}]", {"fg": colour_of(position, seat)})


def key_line(mark: Mark, meaning: str) -> str:
    return f"{styled(Mark(mark.text.center(3), mark.style))} {clipped(meaning, PANEL_WIDTH - 4)}"


def _spare_panel(title: str, position: Position, goal: Collection[Square]) -> list[str]:
    top, middle, bottom = draw_tile(position.board.spare)
    relic = clipped(position.relics.name_on(SPARE) or "", PANEL_WIDTH - 10)
    star = styled(GOAL) if SPARE in goal else ""
    return [title, top, f"{middle}  {star}{relic}", bottom]


def _move_panel(step: Step, goal: Collection[Square]) -> list[str]:
    move = step.move
    top, middle, bottom = draw_tile(move.tile)
    key = pawn_key(step.middle)
    if len(step.route) > 1:
        key.append(key_line(Mark(for_terminal("o──"), ROUTE), "the walk"))
    if goal:
        key.append(key_line(GOAL, "the goal"))
    return [
        styled(Mark(f"Push in at {move.arrow} {pointer(move.arrow)}", STRONG)),
        *(top, f"{middle}  {move.tile}", bottom, ""),
        *_spare_panel("Out comes", step.middle, goal),
        "",
        *key,
        "",
        *wrap("The board is drawn after the push.", PANEL_WIDTH),
    ]
