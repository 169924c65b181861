"""The names of the bots, for the kernels that play them and for all who offer them."""

from mazesolve.errors import MazeError, NotationError, quoted, suggestion

SIMPLE_BOTS = ("random", "casual", "greedy", "planner")
LEVELS = tuple(f"level{number}" for number in range(1, 9))
COMPILED_BOTS = (*SIMPLE_BOTS, *LEVELS)  # a kernel knows each by its place here
BOTS = (*COMPILED_BOTS, "best")
DENIALS = ("wrap", "block")  # the tactics that `best` can be made to do without
BEST_LEVEL = len(LEVELS) + 1  # a player's level is a number, and this one is called `best`
BEST_NODES = 60_000  # 5 to 20 ms a move


def check_bot(name: str, denial: str | None = None) -> None:
    if name not in BOTS:
        hint = suggestion(name, BOTS) or f"; the bots are {', '.join(BOTS)}"
        raise MazeError(f"no bot {quoted(name)}{hint}")
    if denial is not None and (name != "best" or denial not in DENIALS):
        raise MazeError(f"only best can be denied a tactic, and only {' or '.join(DENIALS)}")


def parse_level(level: int | str) -> int:
    """The number of a level that is given as 3, "3", "level3" or "best"."""
    word = str(level).strip().lower().removeprefix("level").strip()
    for number in range(1, BEST_LEVEL + 1):
        if word == str(level_shown(number)):
            return number
    raise NotationError(f"{quoted(str(level))} is not a level; give 1 to {len(LEVELS)}, or best")


def level_shown(number: int) -> int | str:
    """A level as files and JSON give it."""
    return "best" if number == BEST_LEVEL else number
