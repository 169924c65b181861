"""`enter` from start to end. What was typed is never lost to a file that cannot be written."""

import shlex
from functools import partial

from mazesolve import MazeError, dumps
from mazesolve.files import atomic
from mazesolve_cli import console
from mazesolve_cli.table import prompt
from mazesolve_cli.table.game_file import check_new
from mazesolve_cli.table.interview import Interview
from mazesolve_cli.table.questions import ask_for_game
from mazesolve_cli.text.board import draw_position


def enter(path: str, *, replace: bool) -> None:
    check_new(path, replace=replace)
    interview = Interview()
    try:
        position = interview.run(partial(ask_for_game, interview))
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
                path, replace = prompt.ask("Another file: "), False
            except (EOFError, KeyboardInterrupt):
                console.say(text)
                raise MazeError(f"{error}; the position is printed above instead") from None
        else:
            return path
