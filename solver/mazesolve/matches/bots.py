"""A bot as a function: one of ours by its name, or a user's by `module:name` or `file.py:name`."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial
from importlib import import_module, util
from pathlib import Path
from types import ModuleType

from mazesolve.errors import MazeError, printable, quoted, suggestion
from mazesolve.game.dealing import check_seed
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.ladder import BEST_NODES, check_bot

# A bot is called with `position.seen_by(seat)` on its turn, and returns a move or its notation.
Bot = Callable[[Position], Move | str]


def make_bot(
    name: str, *, seed: int = 0, game: int = 0, nodes: int | None = None, denial: str | None = None
) -> Callable[[Position], Move]:
    """One of `BOTS`. Its move follows from the view, `seed` and `game` alone.

    `nodes` is the budget of `best` for a move, and `denial` one of `DENIALS`.
    """
    check_bot(name, denial)
    check_seed(seed, game)
    if name == "best":
        from mazesolve.engines.choice import choose

        return partial(choose, nodes=BEST_NODES if nodes is None else nodes, denial=denial)

    from mazesolve.engines.bots import compiled_bot

    return compiled_bot(name, seed, game)


class FailedBotError(MazeError):
    """A user's code raised the exception that is the cause of this one."""


_OWN_FRAMES = (str(Path(__file__).parent), "<frozen", import_module.__code__.co_filename)


def load_bot(address: str) -> Bot:
    """The function at `address`, or an instance if that is a class.

    What it prints goes to standard error, and what it raises becomes a `MazeError`.
    """
    source, _, name = address.rpartition(":")
    if not source or not name:
        raise MazeError(f"write a bot of your own as file.py:name, not {quoted(address)}")
    if source.endswith(".py") and not Path(source).is_file():
        raise MazeError(f"there is no file {quoted(source, 200)} for the bot {quoted(name)}")
    with _guarded(f"cannot load the bot {quoted(address, 200)}"):
        names = vars(_module_at(source, Path.cwd()))
        bot = names.get(name)
        bot = bot() if isinstance(bot, type) else bot
    if not callable(bot):
        functions = [known for known, value in names.items() if callable(value)]
        hint = "" if name in names else suggestion(name, functions)
        raise MazeError(f"{quoted(source, 200)} has no function {quoted(name)}{hint}")

    def guarded_bot(view: Position) -> Move | str:
        with _guarded(f"the bot {quoted(address, 200)} failed"):
            move: Move | str = bot(view)
        return move

    return guarded_bot


@cache
def _module_at(source: str, here: Path) -> ModuleType:
    """As for `python file.py` and `python -m module`, what lies beside it can be imported."""
    is_file = source.endswith(".py")
    folder = str(Path(source).resolve().parent if is_file else here)
    if folder not in sys.path:
        sys.path.append(folder)
    spec = util.spec_from_file_location(f"own_bot_{Path(source).stem}", source) if is_file else None
    if spec is None or spec.loader is None:
        return import_module(source)
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _guarded(what: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise FailedBotError(f"{what}: {described(error)}") from error


def described(error: BaseException) -> str:
    """What a user's code raised, and where, in one line."""
    if isinstance(error, FailedBotError) and error.__cause__ is not None:
        error = error.__cause__
    frames = traceback.extract_tb(error.__traceback__)[1:]
    inside = [frame for frame in frames if not frame.filename.startswith(_OWN_FRAMES)]
    place = f" ({Path(inside[-1].filename).name}, line {inside[-1].lineno})" if inside else ""
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    return printable(f"{cause[:200]}{place}")
